name: A task runs through an upgrade from CSI v0 to v1
about: >
  The paths and the checkpoint are the same, so the new agent wipes and removes what the old one
  mounted.
links: [https://github.com/apache/mesos/commit/8c33596d7]
system: mesos
versions: [1.8.0, 1.11.0]
requires: ">=1.8.0"  # CSI v1 came with 1.8.
nodes: [{name: n1, version: 1.7.2}]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - upgrade: {}
  - expect: {job: a, sees: data}
  - expect: {call: NodePublishVolume, count: 1}
  - stop: {job: a}
  - delete: {volume: data}
  - expect: {metric: wipes, count: 1}
  - expect: {node: n1, mounts: {}}
