name: A node that runs the only controller has its volumes detached before it is drained
about: >
  The controller is the last to leave a draining node, but the server would not call it there.
links: [https://github.com/hashicorp/nomad/issues/8232]
versions: [1.5.6, 1.6.3, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
plugin: {controllers: [n1]}
volumes: [data]
steps:
  - run: {job: db, volume: data, node: n1}
  - drain: {node: n1, ignore_system: true}
  - expect: {volume: data, attached: [], claims: [], within: 10s}
known_bugs:
  - versions: "<1.4.12 || >=1.5.0 <1.5.8 || >=1.6.0 <1.6.1"
    breaks: expect
    step: 3
    then: [leaked-attachment, stuck-claim]
    link: https://github.com/hashicorp/nomad/pull/17996
    symptom: Draining the node of the only controller leaves its volumes attached
    impact: outage
