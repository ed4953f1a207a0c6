name: A job starts just after another node has lost power
about: >
  The server sends controller calls to the node with the lowest ID until it marks that node down. It
  does not try the next one, and the job fails on a healthy node. Before 1.10.5 the choice is random.
links: [https://github.com/hashicorp/nomad/pull/26640]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - power_off: {node: n1, until: off}
  - run: {job: a, volume: data, node: n2}
  - expect: {job: a, state: running}
  - power_on: {node: n1}
known_bugs:
  - versions: ">=1.10.5"
    breaks: expect
    step: 3
    then: []
    symptom: A job fails on a healthy node, because its attach is sent to a dead one
    impact: outage
  - versions: "<1.10.5"  # The controller is chosen at random.
    breaks: expect
    step: 3
    then: []
    sometimes: true
    symptom: A job fails on a healthy node, because its attach is sent to a dead one
    impact: outage
  # What other bugs do to it on older releases:
  - {versions: ">=1.1.13 <1.2.0 || >=1.2.7 <1.4.11 || >=1.5.0 <1.5.7", breaks: stuck-claim, step: 5,
     then: [], sometimes: true,
     symptom: "A failed attach keeps its claim, so no other writer can have the volume"}
