name: A node that is cut off does not share its single-writer disk with a replacement
about: >
  The server gives up a silent node's claims without an unmount. The task there goes on writing while
  the disk is detached under it and given to the replacement. Here the watcher is woken by a write to
  another volume; claim GC would do it within five minutes.
links: [https://github.com/hashicorp/nomad/issues/13264]
versions: [1.5.6, 1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1}
  - partition: n1
  - write: {job: db@1, file: f, data: still writing}
  - register: {id: unrelated}
  - expect: {job: db@2, state: running, node: n2, within: 30s}
  - heal
known_bugs:
  - versions: ">=1.2.13"
    breaks: detach-while-mounted
    then: [access-mode]
    symptom: The disk of a node that is cut off is detached under its task and reused
  # What other bugs do to it on older releases:
  - {versions: ">=1.1.13 <1.2.0 || >=1.2.7 <1.2.13 || >=1.3.0 <1.3.4", breaks: expect, step: 5,
     then: [],
     symptom: "The claim of a job on a lost node is never released"}
  - {versions: "<1.1.13 || >=1.2.0 <1.2.7", breaks: access-mode, step: 2,
     then: [leaked-mount, leaked-attachment, stuck-claim],
     symptom: "A volume is attached before its claim is checked, so two nodes get it",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/12387"}
