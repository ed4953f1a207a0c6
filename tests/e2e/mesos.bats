#!/usr/bin/env bats
# The Mesos model through the program. Its logic is tested in tests/unit/systems/mesos.

load common

# Runs a scenario that starts from the checkpoint given, and has the steps on standard input.
run_from_checkpoint() {
  scenario fixture.yaml >/dev/null <<EOF
nodes:
  n1:
    files: {volumes/v/volume.state: "$1"}
EOF
  local file
  file=$({
    printf 'system: mesos\nvolumes: [{id: v, external_id: v}]\nfixture: fixture.yaml\nsteps:\n'
    cat
  } | scenario)
  "$STAGESIM" run --disk memory "$file"
}

@test "a fixture supplies a Mesos checkpoint" {
  run_from_checkpoint '[volume]\nstate=CONTROLLER_UNPUBLISH\n' <<EOF
  - expect: {volume: v, state: CONTROLLER_UNPUBLISH}
  - delete: {volume: v}
  - expect: {call: ControllerUnpublishVolume, count: 1}
EOF
}

@test "an empty Mesos checkpoint is skipped" {
  run_from_checkpoint '' <<EOF
  - expect: {volume: v, state: none}
  - expect: {metric: provider_failures, count: 0}
EOF
}

@test "a Mesos checkpoint in an unknown state stops the provider" {
  run_from_checkpoint '[volume]\nstate=UNKNOWN\n' <<EOF
  - delete: {volume: v, refused: true, message: its state is UNKNOWN}
EOF
}

@test "what Mesos cannot honour is refused at load time" {
  local step
  for step in 'gc: {}' 'register: {id: w}' 'expand: {volume: v, capacity: 2GiB}' \
    'detach: {volume: v}' 'deregister: {volume: v}' 'delete: {volume: v, force: true}' \
    'create: {id: w, namespace: prod}' 'create: {id: w, secrets: {a: b}}' \
    'create: {id: w, name: x}' 'create: {id: w, scope: multi}' \
    'run: {job: a, volume: v, read_only: true}' 'run: {job: a, volume: v, mount_flags: [noatime]}' \
    'run: {job: a, volume: v, access_mode: multi-node-multi-writer}' \
    'drain: {ignore_system: true}' 'expect: {volume: v, claims: []}'; do
    run -2 "$STAGESIM" check "$(printf 'system: mesos\nvolumes: [{id: v}]\nsteps:\n  - %s\n' "$step" | scenario)"
    [[ ${output,,} == *nomad* || ${output,,} == *swarm* ]]
  done
}
