#!/usr/bin/env bats
# Runs that an unwary harness passes, and the harm that the disk has to show.

load common

@test "each case gives its verdict, on both disks" {
  for disk in memory fuse; do
    run -0 "$STAGESIM" run "$ROOT/tests/data/cases/verdicts" --disk $disk --seed 0
    run -1 "$STAGESIM" run "$ROOT/tests/data/cases/must-fail" --disk $disk --seed 0 \
      --json "$BATS_TEST_TMPDIR/report.json"
    jq -e '[.runs[].status] | length == 5 and all(. == "failed")' "$BATS_TEST_TMPDIR/report.json"
  done
}
