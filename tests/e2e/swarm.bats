#!/usr/bin/env bats
# Docker Swarm, through the program.

load common

@test "the Swarm library gives its verdicts on the FUSE disk" {
  need_fuse
  run -0 "$STAGESIM" run --disk fuse "$ROOT/scenarios/swarm"
  [[ $output == *reproduced* ]]
}

@test "what means nothing on Swarm is refused at load time" {
  local step
  for step in 'gc: {}' 'expand: {volume: data, capacity: 2GiB}' 'drain: {node: n1, force: true}' \
    'run: {job: a, volume: data, access_mode: single-node-writer}' \
    'run: {job: a, volume: data, mount_flags: [noatime]}' 'create: {id: x, namespace: prod}'; do
    run -2 "$STAGESIM" check "$(scenario <<<"{system: swarm, volumes: [{id: data}], steps: [{$step}]}")"
    [[ ${output,,} == *nomad* ]]
  done
}
