#!/usr/bin/env bats
# Scenarios on real binaries.

load nomad
load ../e2e/cli

@test "every verb does on a binary what its scenario says" {
  need_release 1.11.3
  cd "$ROOT"
  run -0 "$STAGESIM" run tests/real/verbs --nomad "$NOMAD" --json "$BATS_TEST_TMPDIR/report.json"
  has_expected_runs "$BATS_TEST_TMPDIR/report.json" nomad 1.11.3 tests/real/verbs
}

@test "the collision reproduces on 1.7.7 for an unprivileged user" {
  need_release 1.7.7
  run -0 --separate-stderr "$ROOT/tests/e2e/unprivileged.sh" "$STAGESIM" run --json - \
    "$ROOT/tests/acceptance/namespace-collision.yaml" --nomad "$NOMAD"
  jq -e '.runs[0] | .engine == "real" and .status == "reproduced" and
         any(.violations[]; .rule == "wrong-volume")' <<<"$output"
}

@test "a fault in the filesystem stops Nomad's own mkdir, and its error is in the timeline" {
  need_release 1.9.7
  cat >a.yaml <<'END'
volumes: [data]
steps:
  - break: {path: staging, errno: ENOSPC, ops: [mkdir]}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
  - expect: {call: NodeStageVolume, count: 0}
  - heal:
  - break: {path: staging, hang: true, ops: [mkdir]}
  - run: {job: b, volume: data}
  - expect: {job: b, state: pending}
  - heal:
  - expect: {job: b, state: running}
END
  run -0 "$STAGESIM" run a.yaml --nomad "$NOMAD" --verbose --json r.json
  [[ $(runs_of real <r.json) == "a.yaml 1.9.7 passed" ]]
  [[ $(tr -s ' \n' ' ' <<<"$output") == *"prerun failed: alloc_id=<a>"*"no space left on device"* ]]
}

@test "the grace period waits for a task that outlives its allocation and its claim" {
  need_release 1.11.3
  run -0 each_run '[.events[] | select(.text == "task exited")] | length' \
    "$ROOT/scenarios/nomad/detach/purge-during-shutdown.yaml" --nomad "$NOMAD"
  [[ $output == 1 ]]
}

@test "a run that a binary cannot make is skipped, with the reason" {
  need_release 1.11.3
  passing old 'nodes: [{name: n1, version: 1.7.7}]' >a.yaml
  passing switched 'switches: {ns_staging: false}' >b.yaml
  run -0 each_run '.status + ": " + .reason' a.yaml b.yaml --nomad "$NOMAD"
  [[ $output == skipped:*1.7.7*--old-nomad*skipped:*switches* ]]
}

@test "a development build newer than any model is run" {
  need_release 1.11.3
  # shellcheck disable=SC2016
  printf '%s\n' '#!/bin/sh' '[ "$1" = version ] && echo "Nomad v9.0.0-dev+ent" && exit' \
    "exec '$NOMAD' \"\$@\"" >future
  chmod +x future
  # The pinned node brings the real binary into the sandbox.
  passing a 'nodes: [n1, {name: n2, version: 1.11.3}]' >a.yaml
  run -0 each_run '.version + " " + .status' a.yaml --nomad future --old-nomad "$NOMAD"
  [[ $output == "9.0.0-dev+ent passed" ]]
}

# Succeeds once the race $1 shows on one of the seeds that follow. Each seed that is given shows it
# far more often than not.
shows_race() {
  local seed status
  for seed in "${@:2}"; do
    status=$(each_run .status "$ROOT/scenarios/nomad/$1.yaml" --nomad "$NOMAD" --seed "$seed")
    [[ $status == passed ]] || break
  done
  [[ $status == reproduced ]]
}

@test "nothing keeps allocations that stop together from racing" {
  need_release 1.11.3
  shows_race races/stop-together 0 0 0 0 0 0 0 0 0 0
}

@test "seeds with a slow plugin reach a drain that takes it early, and a job that is never placed" {
  need_release 1.11.3
  shows_race detach/drain 3 4 7 8 9 11 12 13
  shows_race races/next-writer 3 4 7 8 9 11 12 13
}
