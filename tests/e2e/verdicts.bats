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

@test "what check accepts does not end in error" {
  cd "$BATS_TEST_TMPDIR"
  printf '%s\n' 'system: mesos' "volumes: [$(printf '数%.0s' {1..27})]" 'steps: []' >long.yaml
  run -2 "$STAGESIM" check long.yaml
  [[ $output == *"long.yaml:1:1: this cannot run on Mesos"*"File name too long" ]]

  echo 'nodes: {n1: {files: {published: text}}}' >fixture.yaml
  echo '{system: swarm, fixture: fixture.yaml, steps: []}' >file.yaml
  run -2 "$STAGESIM" check file.yaml
  [[ $output == *"published on n1: Not a directory" ]]

  run -0 "$STAGESIM" check "$ROOT/tests/data/cases/must-fail"
}
