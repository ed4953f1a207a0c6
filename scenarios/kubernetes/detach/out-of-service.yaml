name: The out-of-service taint frees the volume of a dead node
about: >
  The node is really off, so the detach without an unstage harms nothing. Without the taint the pod
  would wait six minutes.
links: [https://github.com/kubernetes/kubernetes/issues/65392]
system: kubernetes
versions: [1.29.4, 1.34.3]
requires: ">=1.26.0"
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: db, volume: data}
  - write: {job: db, file: row, data: kept}
  - power_off: n1
  - out_of_service: n1
  - expect: {job: db, state: running, node: n2, within: 2m}
  - expect: {job: db, file: row, data: kept}
