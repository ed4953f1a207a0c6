name: Stop a client's jobs before you upgrade it
about: The old release unstages at the old path, so the new one finds nothing there.
links: [https://github.com/hashicorp/nomad/pull/20532]
tags: [workaround]
versions: [1.11.3]
requires: ">=1.8.0"
nodes: [{name: n1, version: 1.7.7}]
volumes: [{id: data}]
steps:
  - run: {job: old, volume: data, access_mode: multi-node-multi-writer}
  - stop: {job: old}
  - expect: {node: n1, mounts: {}, within: 5s}
  - upgrade: {node: n1}
  - run: {job: new, volume: data, access_mode: multi-node-multi-writer}
  - expect: {job: new, state: running, sees: data}
  - stop: {job: new}
