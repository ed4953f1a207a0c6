#!/usr/bin/env bats
# The Nomad library on real binaries: the model agrees with them, and the manual with both.

load ../e2e/common

@test "the model agrees with every binary on the whole library" {
  [[ -n ${STAGESIM_TEST_NOMAD:-} ]] || unavailable "STAGESIM_TEST_NOMAD names no Nomad binaries"
  local binaries binary options=() report=$BATS_TEST_TMPDIR/report.json
  IFS=: read -ra binaries <<<"$STAGESIM_TEST_NOMAD"
  for binary in "${binaries[@]}"; do
    options+=(--nomad "$binary")
  done

  run -0 "$STAGESIM" compare "$ROOT/scenarios/nomad" "${options[@]}" --json "$report"

  # To agree on a failure is not enough, and neither is to skip.
  run -0 jq -r '.runs[] | select(.status | IN("passed", "reproduced", "skipped") | not)
    | "\(.file) on \(.engine) \(.version): \(.status)"' "$report"
  [[ -z $output ]]
  run -0 jq '[.runs[] | select(.engine == "real" and .status != "skipped")]
    | group_by(.version) | map(length) | min' "$report"
  ((output >= 35))

  # The page is about these four releases.
  run -0 jq -r '[.runs[].version] | unique | join(" ")' "$report"
  [[ $output == "1.11.3 1.6.3 1.7.7 1.9.7" ]] || return 0
  cp "$ROOT/docs/nomad-bugs.md" "$BATS_TEST_TMPDIR/page.md"
  "$ROOT/scripts/nomad-bugs" "$report" "$BATS_TEST_TMPDIR/page.md"
  diff -u "$ROOT/docs/nomad-bugs.md" "$BATS_TEST_TMPDIR/page.md"
}
