name: A second controller takes over from one that has stopped
about: >
  The server calls any controller that is healthy.
links: [https://github.com/hashicorp/nomad/issues/8080]
versions: [1.5.6, 1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
plugin: {controllers: [n1, n2]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1}
  - plugin: {node: n1, part: controller, action: stop}
  - drain: {node: n1, ignore_system: true}
  - expect: {job: db, state: running, node: n2, within: 30s}
  - expect: {volume: data, attached: [n2]}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: "<1.1.13 || >=1.2.0 <1.2.7", breaks: access-mode, step: 3,
     then: [overlapping-calls], sometimes: true,
     symptom: "A volume is attached before its claim is checked, so two nodes get it",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/12387"}
