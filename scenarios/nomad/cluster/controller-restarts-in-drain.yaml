name: A job moves although the controller restarts during its detach
about: >
  The server drops a controller from the plugin's record as soon as it is told to stop. With none on
  record it takes the plugin for one that never attaches, so it frees the claim and detaches nothing.
links: [https://github.com/hashicorp/nomad/issues/18174]
versions: [1.5.6, 1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1}
  - hold: ControllerUnpublishVolume
  - drain: {node: n1, ignore_system: true}
  - plugin: {node: n2, part: controller, action: replace}
  - expect: {job: db, state: running, within: 30s}
known_bugs:
  - versions: ">=1.4.12 <1.5.0 || >=1.5.8 <1.6.0 || >=1.6.1"
    breaks: expect
    step: 5
    then: [leaked-attachment]
    symptom: After a controller restarts in a drain, the disk stays on the old node
    impact: outage
  - versions: ">=1.1.13 <1.2.0 || >=1.2.7 <1.4.12 || >=1.5.0 <1.5.8 || 1.6.0"
    breaks: expect
    step: 5
    sometimes: true
    symptom: A replacement fails to claim its volume while the controller restarts
    impact: outage
  # What other bugs do to it on older releases:
  - {versions: "<1.1.13 || >=1.2.0 <1.2.7", breaks: access-mode, step: 3,
     then: [overlapping-calls], sometimes: true,
     symptom: "A volume is attached before its claim is checked, so two nodes get it",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/12387"}
