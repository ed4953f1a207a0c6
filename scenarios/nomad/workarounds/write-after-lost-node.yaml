name: Register any volume once the node is marked down
about: A write to the table of volumes wakes the watcher, which frees the lost job's claim.
links: [https://github.com/hashicorp/nomad/issues/13416]
tags: [workaround]
versions: [1.7.7, 1.11.3]
requires: ">=1.3.4"
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data, prefer: n2}
  - power_off: {node: n2}
  - register: {id: unrelated}
  - expect: {job: db, state: running, within: 30s}
  - expect: {volume: data, attached: [n1]}
