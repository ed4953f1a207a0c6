#!/usr/bin/env bats
# The acceptance scenarios on the models. real/nomad-library.bats has them on binaries.

load ../e2e/common
load recorded

setup() {
  cd "$ROOT/tests/acceptance" || return
  report=$BATS_TEST_TMPDIR/report.json
}

# Each scenario gets its verdict on each version that it lists, and does what was recorded.
holds_on() {
  run -0 "$STAGESIM" run --disk "$1" --seed 0 --json "$report" ./*.yaml
  jq -e --arg disk "$1" 'all(.runs[]; .engine == "model" and .disk == $disk)' "$report"
  diff <(jq -r '.runs[] | select(.status | IN("passed", "reproduced")) | "\(.file) \(.version)"' \
    "$report") <(for file in ./*.yaml; do
      grep '^versions:' "$file" | grep -o '[0-9][0-9.]*' | sed "s|^|$file |"
    done)
  matches_recording "$report"
}

@test "the models do what was recorded, on the memory disk" {
  holds_on memory
}

@test "the models do what was recorded, on the FUSE disk" {
  need_fuse
  holds_on fuse
}

@test "any departure from the recording is caught" {
  matches_recording recorded.json
  for change in 'del(.runs[1])' '.runs += [.runs[1]]' '.runs[1].status = "failed"' \
    '.runs[1].jobs.a = "failed"' 'del(.runs[1].mounts[0])' '.runs[1].attachments = []' \
    '.runs[1].calls |= reverse' '.runs[1].calls[1].staging_path = "x"' \
    '.runs[1].calls[2].target_path = "x"' '.runs[1].calls[0].code = "ABORTED"' \
    '.runs[1].calls[0].changed = false'; do
    jq "$change" recorded.json >"$report"
    run -1 matches_recording "$report"
    [[ $output == *concurrent-stage.yaml* ]]
  done
}
