name: A forced drain stops the plugin before its users
about: >
  The plugin is stopped a second after the jobs, whether or not they have ended. A task that takes its
  time to exit finds nothing left to unmount its volume, which another node's controller detaches.
links: [https://github.com/hashicorp/nomad/issues/22192, https://github.com/hashicorp/nomad/issues/17696]
versions: [1.6.3, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
volumes: [{id: data}]
grace: 3s
steps:
  - run: {job: db, volume: data, node: n2, stop_delay: 3s}
  - drain: {node: n2, force: true}
  - expect: {job: db@1, state: stopped, within: 5s}
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    then: [leaked-mount]
    symptom: A forced drain stops the plugin first, and the disk is detached while mounted
    workaround: ../workarounds/drain-ignoring-system.yaml
  # What other bugs do to it on older releases:
  - {versions: "<1.3.0", breaks: leaked-mount, step: 4, then: [leaked-attachment, stuck-claim],
     symptom: "A drain stops the plugin amid an unmount, and the volume stays mounted and claimed",
     impact: outage}
