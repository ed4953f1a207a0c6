#!/usr/bin/env bats
# The reports, as the programs that read them see them.

load common

setup() {
  cd "$ROOT/tests/data/report" || return
  report=$BATS_TEST_TMPDIR/report
  unset GITHUB_ACTIONS
}

# Writes $report in the format that the first argument names. Both samples have a run that fails.
make_report() {
  run -1 "$STAGESIM" run --disk memory "$1" "$report" "${@:2}"
}

xpath() {
  xmllint --xpath "$1" "$report"
}

assert_plain() {
  iconv -f UTF-8 -t UTF-8 "$1" >/dev/null
  run -1 env LC_ALL=C grep -aP '[\x00-\x1f\x7f]|\xc2[\x80-\x9f]|\xe2\x80\xae' "$1"
  run -1 grep -aE '^\s*::error::|##\[' "$1"
}

@test "the diagnosis of the collision has the step, the rule, the timeline and the mounts" {
  cd "$ROOT/tests/acceptance"
  run -0 "$STAGESIM" run --disk memory --target nomad@1.7.7 namespace-collision.yaml
  [[ $output == *"namespace-collision.yaml:9: reproduced at step 3"* ]]
  [[ $output == *"run: {job: test, volume: dev/data}"*"✗ wrong-volume"*"Timeline"* ]]
  [[ $output == *"NodeStageVolume prod/data"*"◀ the cause"*"Mounts at that moment"* ]]
  grep -E 'per-alloc/<test>/.* prod/data +✗ not dev/data' <<<"$output"
  [[ $output == *"Consequences"*"step 4"*"nomad/issues/18741"* ]]
}

@test "the replay command gives the same diagnosis" {
  run -1 "$STAGESIM" run --disk memory verdicts.yaml
  diagnosis=$(sed -n '/^── Fails/,/Replay/p' <<<"$output")
  replay=$(sed -n 's/^  Replay  *//p' <<<"$diagnosis")
  PATH=$(dirname "$STAGESIM"):$PATH run -1 sh -c "$replay"
  [[ $output == *"$diagnosis"* ]]
}

@test "JSON has each run's verdict, cause and final state" {
  make_report --json verdicts.yaml
  jq -e '[.runs[].status] == ["passed", "reproduced", "failed", "fixed", "skipped"]' "$report"
  jq -e '.runs[2] | .cause == {step: 3, line: 30, rules: ["expect"]}
    and .jobs == {a: "running", b: "running"}
    and .attachments == [{node: "n1", volume: "default-data"}, {node: "n2", volume: "default-logs"}]
    and (.mounts | length) == 4
    and .events[.violations[0].event].kind == "violation"' "$report"
  jq -e --arg said "$("$STAGESIM" --version)" '"stagesim " + .stagesim == $said' "$report"
  jq -e '.runs[4].reason | contains(">=1.8.0")' "$report"
}

@test "identical runs give identical JSON but for duration_ms" {
  make_report --json verdicts.yaml
  first=$(grep -v '"duration_ms"' "$report")
  make_report --json verdicts.yaml
  [[ $(grep -v '"duration_ms"' "$report") == "$first" ]]
}

@test "JSON still has every field of format 1, with its type" {
  make_report --json verdicts.yaml
  # shellcheck disable=SC2016
  run -0 jq -nr --slurpfile old ../format-1/report.json --slurpfile new "$report" '
    def fields:
      [paths(. != null) as $path | ($path | map(strings) | join(".")) + ": " + (getpath($path) | type)];
    ($old[0] | fields) - ($new[0] | fields) | unique[]'
  [[ -z $output ]]
  jq -e '.format == 1' "$report"
}

@test "over the whole library, replaying the mount events gives the final mounts" {
  run -0 "$STAGESIM" run --seed 0 --disk memory --json "$report" "$ROOT/scenarios"
  # shellcheck disable=SC2016
  run -0 jq -r '.runs[] | select(
    (reduce .events[] as $e ({}; "\($e.node) \($e.path)" as $at |
      if $e.kind == "mount" then .[$at] += [$e | {node, path, volume}]
      elif $e.kind == "unmount" then .[$at] |= .[:-1] else . end) | [.[][]] | sort)
    != (.mounts | sort)) | .file' "$report"
  [[ -z $output ]]
  jq -e 'any(.runs[]; .mounts != [])' "$report"
}

@test "JUnit counts failures and skips, and holds the diagnosis" {
  make_report --junit verdicts.yaml
  [[ $(xpath 'concat(/*/@tests, /*/@failures, /*/@errors, /*/testsuite/@skipped)') == 5202 ]]
  [[ $(xpath 'concat(count(//testcase), count(//failure), count(//skipped))') == 522 ]]
  [[ $(xpath 'string(//failure[@type="failed"])') == *"verdicts.yaml:30"*"per-alloc/<a>/"* ]]
  [[ $(xpath 'string(//skipped[@type="reproduced"]/@message)') == "known bug: wrong-volume "* ]]
}

@test "JUnit has only the elements and attributes that Jenkins's schema allows" {
  make_report --junit verdicts.yaml
  while read -r element allowed; do
    [[ $(xpath "count($element)") != 0 ]]
    [[ $(xpath "count($element/@*[not(contains(' $allowed ', concat(' ', name(), ' ')))])") == 0 ]]
  done <<'END'
/testsuites name time tests failures errors
/testsuites/testsuite name time tests failures errors skipped file
//testcase name time classname
//testcase/* type message
END
}

@test "JUnit has no absolute path, wherever it is made" {
  make_report --junit "$PWD/verdicts.yaml"
  [[ $(xpath 'string(//testcase/@classname)') == verdicts.yaml ]]
  cd "$BATS_TEST_TMPDIR"
  cp -r "$ROOT/tests/data/report" "my reports"
  mkdir elsewhere && cd elsewhere
  make_report --junit "$BATS_TEST_TMPDIR/my reports/"
  [[ $(xpath 'string(//testsuite[last()]/@name)') == "my reports/verdicts.yaml" ]]
  grep -F "Replay     stagesim run &apos;my reports/verdicts.yaml&apos;" "$report"
  run -1 grep -F -e "$BATS_TEST_TMPDIR" -e "${STAGESIM%/*}" "$report"
}

@test "every report tells the harm that came of a breach" {
  make_report --json --junit "$report.xml" --tap "$report.tap" harm.yaml
  jq -e '.runs[0].violations[] | select(.rule == "detach-while-mounted")
    | .harm | contains("job two now gets EIO")' "$report"
  jq -e '.runs[1].violations[0] | .job == "test" and .harm == null' "$report"
  [[ $(xmllint --xpath 'string(//failure/@message)' "$report.xml") == *"job two now gets EIO"* ]]
  grep 'message: .*job two now gets EIO' "$report.tap"
}

@test "prove reads the TAP report" {
  need_program prove
  make_report --tap verdicts.yaml
  run -1 prove --exec cat "$report"
  [[ $output == *"Tests: 5 Failed: 2"*"Failed tests:  3-4"* ]]
  grep '^not ok 2 - Reproduces (nomad 1.7.7) # TODO known bug: wrong-volume ' "$report"
  [[ $output == *"less 1 skipped subtest"* && $output != *"Parse errors"* ]]
}

@test "GitHub annotations point at the lines to mend" {
  GITHUB_ACTIONS=true run -1 "$STAGESIM" run --disk memory verdicts.yaml
  run -0 grep '^::' <<<"$output"
  [[ ${#lines[@]} == 2 ]]
  [[ ${lines[0]} == "::error file="*"verdicts.yaml,line=30,title=Fails (nomad 1.11.3)::failed: "* ]]
  [[ ${lines[1]} == "::error file="*"verdicts.yaml,line=38,title=Is fixed (nomad 1.11.3)::fixed: "* ]]
}

@test "hostile text stays text on a terminal and in annotations" {
  GITHUB_ACTIONS=true "$STAGESIM" run --disk memory --verbose hostile.yaml >"$report" 2>&1 || true
  grep -F '\x1b[31m' "$report"
  assert_plain "$report"
  [[ $(grep -c '^\s*::' "$report") == 1 ]]
}

@test "hostile text stays text in JSON" {
  make_report --json hostile.yaml
  assert_plain "$report"
  jq -e '.runs[0].name | endswith("%0A,:: 数据")' "$report"
  jq -e '.runs[0].violations[0].message | contains("\u001b[31m\u202e\uffff\u001f")' "$report"
  jq -e 'any(.runs[0].events[].text | strings; contains("<u> ::error::injected ##[error]"))' "$report"
}

@test "hostile text stays text in JUnit" {
  make_report --junit hostile.yaml
  assert_plain "$report"
  [[ $(xpath 'count(//*)') == 4 ]]
  [[ $(xpath 'string(//testcase/@name)') == "</script><img src=x "*"]]>"*"数据 (nomad 1.11.3)" ]]
}

@test "hostile text stays text in TAP" {
  need_program prove
  make_report --tap hostile.yaml
  assert_plain "$report"
  run -1 prove --exec cat "$report"
  [[ $output == *"Tests: 1 Failed: 1"* && $output != *"Parse errors"* ]]
}

@test "a file name that is not UTF-8 leaves the reports valid" {
  cp verdicts.yaml "$BATS_TEST_TMPDIR/"$'\xff\e.yaml'
  make_report --junit --json "$report.json" "$BATS_TEST_TMPDIR"
  printf '%s\n' "$output" >"$report.txt"
  xmllint --noout "$report"
  jq -e '.runs[0].file | endswith("\ufffd\u001b.yaml")' "$report.json"
  assert_plain "$report.json"
  assert_plain "$report.txt"
}
