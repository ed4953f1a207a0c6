name: A job moves off old nodes that have been made ineligible
about: >
  The server called only controllers on nodes that could take new work. Marking the old nodes before
  replacing them therefore left it with none, healthy as they were.
links: [https://github.com/hashicorp/nomad/issues/17756]
versions: [1.5.6, 1.6.3, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [old, new]
plugin: {controllers: [old]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: old}
  - eligible: {node: old, enable: false}
  - stop: db.0
  - expect: {volume: data, attached: [new], within: 20s}
known_bugs:
  - versions: "<1.4.12 || >=1.5.0 <1.5.8 || >=1.6.0 <1.6.1"
    breaks: expect
    step: 4
    then: [leaked-attachment, stuck-claim]
    symptom: No volume can move once the controllers' nodes are marked ineligible
    impact: outage
