name: A job on a node that loses power moves to another
about: >
  Nothing writes to the volume when its node goes down, so the watcher sleeps and the replacement
  waits on "max claims" for up to five minutes. Any write wakes it, even registering another
  volume. Before 1.3.4 even that failed, as the server insisted on reaching the node.
links: [https://github.com/hashicorp/nomad/issues/13416, https://github.com/hashicorp/nomad/issues/12346]
versions: [1.3.3, 1.7.7, 1.11.3]
requires: ">=1.2.7"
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
  - breaks: expect
    step: 4
    then: []
    symptom: After a node is lost, its job waits minutes on "volume max claims reached"
    impact: outage
    workaround: ../workarounds/write-after-lost-node.yaml
  - versions: "<1.3.4"
    breaks: stuck-claim
    then: [leaked-attachment]
    link: https://github.com/hashicorp/nomad/pull/13301
    symptom: The claim of a job on a lost node is never released
