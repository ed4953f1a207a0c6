name: A system job finds the volume of its own namespace
about: >
  The scheduler of system jobs looked for volumes in the default namespace.
links: [https://github.com/hashicorp/nomad/issues/15094]
versions: [1.4.4, 1.4.9, 1.11.3]
nodes: [n1, n2]
volumes: [{id: backups, namespace: ops}]
steps:
  - run: {job: agent, volume: ops/backups, global: true, access_mode: multi-node-multi-writer}
  - expect: {volume: ops/backups, attached: [n1, n2]}
grace: 5s
known_bugs:
  - versions: "<1.3.10 || >=1.4.0 <1.4.5"
    breaks: expect
    step: 2
    then: []
    symptom: A system job outside the default namespace cannot find its volume
    impact: outage
