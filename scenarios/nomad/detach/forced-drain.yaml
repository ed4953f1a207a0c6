name: A forced drain stops the plugin before its users
about: >
  At the deadline everything is stopped at once, the plugin included. A task that takes its time to
  exit finds nothing left to unmount its volume, which another node's controller then detaches.
links: [https://github.com/hashicorp/nomad/issues/22192, https://github.com/hashicorp/nomad/issues/17696]
versions: [1.6.3, 1.11.3]
nodes: [n1, n2]
volumes: [{id: data}]
grace: 3s
steps:
  - run: {job: db, volume: data, node: n2, stop_delay: 2s}
  - drain: {node: n2, force: true}
  - expect: {job: db@1, state: stopped, within: 5s}
known_bugs:
  - breaks: detach-while-mounted
    then: [leaked-mount]
