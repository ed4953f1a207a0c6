name: A second controller takes over from one that has stopped
about: >
  The server calls any controller that is healthy.
links: [https://github.com/hashicorp/nomad/issues/8080]
versions: [1.5.6, 1.7.7, 1.11.3]
nodes: [n1, n2]
plugin: {controllers: [n1, n2]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1}
  - plugin: {node: n1, part: controller, action: stop}
  - drain: {node: n1, ignore_system: true}
  - expect: {job: db, state: running, node: n2, within: 30s}
  - expect: {volume: data, attached: [n2]}
