#!/usr/bin/env bats
# Docker Swarm, through the program.

load common

@test "what means nothing on Swarm is refused at load time" {
  local step
  for step in 'gc: {}' 'expand: {volume: data, capacity: 2GiB}' 'drain: {node: n1, force: true}' \
    'run: {job: a, volume: data, access_mode: single-node-writer}' \
    'run: {job: a, volume: data, mount_flags: [noatime]}' 'create: {id: x, namespace: prod}'; do
    run -2 "$STAGESIM" check "$(scenario <<<"{system: swarm, volumes: [{id: data}], steps: [{$step}]}")"
    [[ ${output,,} == *nomad* ]]
  done
}

@test "a fixture can start Swarm's nodes drained or without the plugin" {
  scenario start.yaml <<<'nodes: {n1: {drained: true}, n2: {plugin_healthy: false}}'
  local file
  file=$(
    scenario <<'YAML'
system: swarm
nodes: [n1, n2]
volumes: [{id: data}]
fixture: start.yaml
steps:
  - run: {job: a, volume: data, prefer: n1}
  - expect: {volume: data, publish: {n1: none, n2: pending-publish}}
  - plugin: {node: n2, action: start}
  - expect: {job: a, state: running, within: 5s}
YAML
  )
  run -0 "$STAGESIM" run --disk memory "$file"
}
