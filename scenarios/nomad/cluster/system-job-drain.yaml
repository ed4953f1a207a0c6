name: A drain unmounts the volume of a system job before it stops the plugin
about: >
  A drain stops all system jobs together. The plugin is one of them, so it is often gone before the
  other can unmount.
links: [https://github.com/hashicorp/nomad/issues/22192]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [logs]
steps:
  - run: {job: shipper, volume: logs, global: true, access_mode: multi-node-multi-writer}
  - drain: n1
grace: 10s
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    sometimes: true
    then: [leaked-mount]
    symptom: A drain stops the plugin with a system job, and detaches its mounted disk
    workaround: ../workarounds/drain-ignoring-system.yaml
  # What other bugs do to it on older releases:
  - {versions: "<1.3.0", breaks: leaked-mount, step: 3,
     then: [leaked-attachment, stuck-claim], sometimes: true,
     symptom: "A drain stops the plugin amid an unmount, and the volume stays mounted and claimed",
     impact: outage}
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: leaked-attachment, step: 3,
     then: [stuck-claim], sometimes: true,
     symptom: "A job keeps its claim until a retry of its unmount succeeds",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/12457"}
