name: A task that was cut off keeps its volume, and goes on when its node is back
about: >
  An unknown allocation is not terminal, so its claim stands and no replacement can start.
links: [https://github.com/hashicorp/nomad/issues/10953]
versions: [1.5.6, 1.7.7, 1.9.7, 1.11.3]
requires: ">=1.3.0"  # Jobs can outlast a disconnection from 1.3.0.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1, disconnect: {lost_after: 10m}}
  - partition: n1
  - expect: {job: db@1, state: unknown}
  - register: {id: unrelated}
  - write: {job: db@1, file: f, data: still writing}
  - heal
  - expect: {job: db, state: running, node: n1, within: 20s}
  - expect: {call: ControllerUnpublishVolume, count: 0}
