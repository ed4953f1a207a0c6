name: A drain moves a pod and its data to another node
about: >
  A ReadWriteOnce volume leaves the first node before it is attached to the second.
system: kubernetes
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: db, volume: data}
  - write: {job: db, file: row, data: kept}
  - drain: n1
  - expect: {job: db, state: running, node: n2, within: 2m}
  - expect: {job: db, file: row, data: kept}
  - expect: {volume: data, attached: [n2]}
