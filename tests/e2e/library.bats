#!/usr/bin/env bats
# The scenarios that come with the program, on the models.
# bats file_tags=bulk

load common

@test "the whole library gives the same report on both disks" {
  need_fuse
  cd "$BATS_TEST_TMPDIR"
  for disk in memory fuse; do
    run -0 "$STAGESIM" run --disk $disk --json $disk.json "$ROOT/scenarios"
    jq -e --arg disk $disk 'all(.runs[]; .disk == $disk or .status == "skipped")' $disk.json
    jq 'del(.runs[] | .disk, .duration_ms)' $disk.json >$disk.rest
  done
  jq -e '[.runs[] | select(.status == "reproduced").system] | unique == ["mesos", "nomad", "swarm"]' \
    fuse.json
  diff -u memory.rest fuse.rest
}
