name: A single-node volume is detached before it moves
about: >
  Scope is checked against reservations, not attachments. When a node is drained, its task's
  replacement has the volume attached elsewhere before the old node has let go of it.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/volumes.go]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
nodes: [n1, n2]
plugin: {stage: false}
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, prefer: n1}
  - hold: {call: NodeUnpublishVolume}
  - drain: {node: n1}
  - release: {call: NodeUnpublishVolume}
  - expect: {volume: data, attached: [n2]}
known_bugs:
  - breaks: access-mode
    step: 3
    then: []
    symptom: A drain attaches a single-node volume to a second node before the first lets go
