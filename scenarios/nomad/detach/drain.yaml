name: A drain leaves the plugin until its users have gone
about: >
  The plugin must outlast the jobs that need it to unmount. It does, unless the drain is forced or
  reaches its deadline.
links: [https://github.com/hashicorp/nomad/pull/12324]
versions: [1.11.3]
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - run: {job: old, volume: data, node: n2, stop_delay: 2s}
  - write: {job: old, file: state, data: kept}
  - drain: {node: n2}
  - expect: {job: old@1, state: stopped, within: 10s}
  - expect: {node: n2, mounts: {}}
  - run: {job: new, volume: data, node: n1}
  - expect: {job: new, file: state, data: kept}
