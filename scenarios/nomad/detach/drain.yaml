name: A drain moves a job and its volume to another node
about: >
  The plugin must outlast the jobs that need it to unmount. It does, unless the drain is forced or
  reaches its deadline.
links: [https://github.com/hashicorp/nomad/pull/12324]
versions: [1.11.3]
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data, prefer: n2, stop_delay: 1s}
  - write: {job: db, file: state, data: kept}
  - drain: {node: n2}
  - expect: {job: db@2, state: running, within: 15s}
  - expect: {job: db, file: state, data: kept}
  - expect: {node: n2, mounts: {}}
  - expect: {volume: data, attached: [n1]}
