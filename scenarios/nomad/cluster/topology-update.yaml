name: A volume that was moved to another node can be given its new topology
about: >
  A local volume is tied to its node by topology, which no update may change. The way round is to
  deregister the volume and register it again.
links: [https://github.com/hashicorp/nomad/issues/23291]
versions: [1.7.7, 1.11.3]
requires: ">=1.3.0"  # Topology came with 1.3.0.
nodes:
  - {name: n1, topology: {host: n1}}
  - {name: n2, topology: {host: n2}}
volumes: [{id: data, topology: [{host: n1}]}]
steps:
  - update: {volume: data, topology: [{host: n2}]}
  - deregister: data
  - register: {volume: data, topology: [{host: n2}]}
  - run: {job: db, volume: data}
  - expect: {job: db, state: running, node: n2}
known_bugs:
  - breaks: expect
    step: 1
    then: []
    symptom: The topology of a volume cannot be updated
    impact: minor
