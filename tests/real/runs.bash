# Names the runs that a test on binaries expects, for any system.
#
# A run is a line: "FILE RELEASE STATUS", with "#N" after a file's later documents and the reason
# after a skip. Every scenario is expected on every release, with the verdict that it gets on the
# model, which has to be `passed` or `reproduced`. Any other run is listed in SYSTEM-exceptions.txt.
# Where the model has `reproduced`, a binary may have `passed`: that takes a bug marked `sometimes`.

# Prints the runs of the engine $1 from the report on standard input.
runs_of() {
  jq -r --arg engine "$1" '.runs[] | select(.engine == $engine)
    | "\(.file)\(if .document > 0 then "#\(.document + 1)" else "" end) \(.version) \(.status)"
      + if .status == "skipped" then ": \(.reason)" else "" end' | LC_ALL=C sort
}

exceptions_for() {
  grep -v '^#\|^$' "$ROOT/tests/real/$1-exceptions.txt" | LC_ALL=C sort
}

# expected_runs SYSTEM "RELEASE..." PATH...
expected_runs() {
  local release targets=()
  for release in $2; do
    targets+=(--target "$1@$release")
  done
  "$STAGESIM" run --disk memory --json - "${targets[@]}" "${@:3}" 2>/dev/null | runs_of model |
    awk 'FILENAME != "-" { listed[$1, $2] = $0; next }
         ($1, $2) in listed { print listed[$1, $2]; next }
         $3 ~ /^(passed|reproduced)$/ { print; next }
         { print $1, $2, "a verdict, or a line among the exceptions; the model has", $3 }' \
      <(exceptions_for "$1") -
}

# has_expected_runs REPORT SYSTEM "RELEASE..." PATH...
#
# Fails, with a diff, unless the report's real runs are just those expected. Call it in $ROOT.
has_expected_runs() {
  local expected
  expected=$(expected_runs "${@:2}")
  diff -u --label files --label "files that ran" \
    <(find "${@:4}" -name '*.yaml' | sort -u) <(grep -o '^[^# ]*' <<<"$expected" | sort -u) &&
    diff -u --label expected --label "$1" <(echo "$expected") <(runs_of real <"$1" |
      awk 'FILENAME != "-" { wanted[$1, $2] = $3; next }
           $3 == "passed" && wanted[$1, $2] == "reproduced" { $3 = "reproduced" } 1' \
        <(echo "$expected") -)
}
