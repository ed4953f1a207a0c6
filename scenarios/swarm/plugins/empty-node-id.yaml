name: No attach is sent without a node ID
about: >
  A task may land on a node whose plugin has not reported to this leader. Before 23.0.5 the manager
  then asked the plugin to attach the volume to a node with an empty ID.
links: [https://github.com/moby/swarmkit/commit/4dac22f2f]
system: swarm
versions: [23.0.4, 23.0.5]
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
nodes: [n1, n2]
steps:
  - plugin: {node: n2, action: stop}
  - failover: {}
  - create: {id: data}
  - run: {job: a, volume: data, node: n2}
  - expect: {call: ControllerPublishVolume, count: 0}
  - plugin: {node: n2, action: start}
  - expect: {job: a, state: running, within: 10s}
known_bugs:
  - versions: "<23.0.5"
    breaks: invalid-request
    step: 4
    then: [forbidden-retry, expect]
    symptom: An attach is sent with an empty node ID
    impact: minor
