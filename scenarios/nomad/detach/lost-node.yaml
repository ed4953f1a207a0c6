name: A job on a node that loses power moves to another
about: >
  Nothing writes to the volume when its node goes down, so the watcher sleeps and the replacement
  waits on "max claims" for up to five minutes. Any write wakes it, even registering another
  volume. Before 1.3.4 even that failed, as the server insisted on reaching the node.
links: [https://github.com/hashicorp/nomad/issues/13416, https://github.com/hashicorp/nomad/issues/12346]
versions: [1.3.3, 1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data, prefer: n2}
  - write: {job: db, file: state, data: kept}
  - power_off: {node: n2}
  - expect: {job: db, state: running, within: 3s}
  - register: {id: unrelated}
  - expect: {job: db, state: running, within: 30s}
  - expect: {job: db, file: state, data: kept}
  - expect: {volume: data, attached: [n1]}
known_bugs:
  - versions: ">=1.1.13 <1.2.0 || >=1.2.7"
    breaks: expect
    step: 4
    then: []
    symptom: After a node is lost, its job waits minutes on "volume max claims reached"
    impact: outage
    workaround: ../workarounds/write-after-lost-node.yaml
  - versions: "<1.2.13 || >=1.3.0 <1.3.4"
    breaks: stuck-claim
    then: [leaked-attachment]
    symptom: The claim of a job on a lost node is never released
    link: https://github.com/hashicorp/nomad/pull/13301
  # What other bugs do to it on older releases:
  - {versions: "<1.1.13 || >=1.2.0 <1.2.7", breaks: access-mode, step: 3, then: [expect],
     symptom: "A volume is attached before its claim is checked, so two nodes get it",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/12387"}
