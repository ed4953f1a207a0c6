name: A job starts just after another node has lost power
about: >
  The server sends controller calls to the node with the lowest ID until it marks that node down. It
  does not try the next one, and the job fails on a healthy node. Before 1.10.5 the choice is random.
links: [https://github.com/hashicorp/nomad/pull/26640]
versions: [1.11.3]
requires: ">=1.10.5"
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - power_off: {node: n1, until: off}
  - run: {job: a, volume: data, node: n2}
  - expect: {job: a, state: running}
  - power_on: {node: n1}
known_bugs:
  - breaks: expect
    step: 3
    then: []
    symptom: A job fails on a healthy node, because its attach is sent to a dead one
    impact: outage
