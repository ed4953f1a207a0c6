name: A forced drain stops the plugin before its users
about: >
  The plugin is stopped a second after the jobs, whether or not they have ended. A task that takes its
  time to exit finds nothing left to unmount its volume, which another node's controller detaches.
links: [https://github.com/hashicorp/nomad/issues/22192, https://github.com/hashicorp/nomad/issues/17696]
versions: [1.6.3, 1.11.3]
nodes: [n1, n2]
volumes: [{id: data}]
grace: 3s
steps:
  - run: {job: db, volume: data, node: n2, stop_delay: 3s}
  - drain: {node: n2, force: true}
  - expect: {job: db@1, state: stopped, within: 5s}
known_bugs:
  - breaks: detach-while-mounted
    then: [leaked-mount]
    symptom: A forced drain stops the plugin first, and the disk is detached while mounted
    workaround: ../workarounds/drain-ignoring-system.yaml
