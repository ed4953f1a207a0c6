name: A volume follows its task off a dead node
about: >
  The tasks of a node that is down count as running for 24 hours, and keep their reservations. The
  replacement cannot have a single-scope volume before then, or before the node is back.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/dispatcher/dispatcher.go]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, prefer: n1}
  - power_off: {node: n1}
  - expect: {job: a, state: running, within: 1h}
known_bugs:
  - breaks: expect
    step: 3
    then: [stuck-claim, leaked-attachment]
    symptom: A dead node keeps its volume for 24 hours, and the task cannot move
    impact: outage
