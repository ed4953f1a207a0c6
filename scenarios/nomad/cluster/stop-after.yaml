name: A client that is cut off stops its task before the replacement starts
about: >
  The task has unmounted by the time that the server gives its disk away.
links: [https://github.com/hashicorp/nomad/issues/2185]
versions: [1.5.6, 1.7.7, 1.11.3]
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1, disconnect: {stop_after: 8s}}
  - write: {job: db, file: state, data: kept}
  - partition: n1
  - expect: {node: n1, mounts: {}}
  - register: {id: unrelated}
  - expect: {job: db@2, state: running, node: n2, within: 30s}
  - expect: {job: db, file: state, data: kept}
