# Holds runs of the acceptance scenarios to what real Nomad did, which is in recorded.json.

# Prints a line for each fact about a run that a recording has, from the report on standard input.
recorded_facts() {
  jq -r --slurpfile recording "$ROOT/tests/acceptance/recorded.json" '
    def run: "\(.file | split("/")[-1]) \(.version)";
    def facts:
      "status \(.status)",
      (.jobs | to_entries | sort_by(.key)[] | "job \(.key) \(.value)"),
      (.mounts | map("mount \(.node) \(.path) \(.volume)") | sort[]),
      (.attachments | map("attachment \(.node) \(.volume)") | sort[]),
      # Order counts only among the calls for one volume on one node, and the sort is stable.
      (.calls | map(select(.changed)) | sort_by(.volume, .node)[]
        | "call \(.volume) \(.node) \(.call) \(.staging_path) \(.target_path) \(.code)");
    .runs | map(select(run | IN($recording[0].runs[] | run))) | sort_by(run)[]
    | "\(run): \(facts)"'
}

# Fails, with a diff, unless the report $1 has each recorded run once, with the recorded outcome.
matches_recording() {
  local recorded reported
  recorded=$(recorded_facts <"$ROOT/tests/acceptance/recorded.json") &&
    reported=$(recorded_facts <"$1") &&
    diff -u --label recorded --label "$1" <(echo "$recorded") <(echo "$reported")
}
