name: A claim that an old server took is released by the new one
about: >
  Servers are upgraded first and clients after them, while the task runs on.
links: [https://developer.hashicorp.com/nomad/docs/upgrade]
versions: [1.11.3]
requires: ">=1.7.7"
server: {version: 1.7.7}
nodes: [{name: n1, version: 1.7.7}]
volumes: [{id: data, namespace: prod}]
steps:
  - run: {job: db, volume: prod/data}
  - upgrade: {server: true}
  - upgrade: n1
  - stop: db
  - expect: {volume: prod/data, claims: [], attached: [], within: 30s}
