name: A stopped job leaves no directories behind
about: >
  Only the target itself is removed. Its parents and the staging directory pile up for as long as
  the node lives.
links: [https://github.com/hashicorp/nomad/issues/20544]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - gc:
  - expect: {node: n1, path: per-alloc/<a>, exists: false}
known_bugs:
  - breaks: expect
    step: 4
    then: []
    symptom: Empty per-alloc and staging directories pile up on the node
    impact: minor
