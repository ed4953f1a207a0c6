name: A node in a volume's zone can use it, whatever else the plugin says of the node
about: >
  The scheduler compared topologies for equality. When drivers began to report a second segment for
  their nodes, no job with an older volume could be placed.
links: [https://github.com/hashicorp/nomad/issues/20094, https://github.com/hetznercloud/csi-driver/issues/771]
versions: [1.7.7, 1.9.7, 1.11.3]
nodes:
  - {name: n1, topology: {zone: a, os: linux}}
  - {name: n2, topology: {zone: b, os: linux}}
volumes: [{id: data, topology: [{zone: b}]}]
steps:
  - run: {job: db, volume: data}
  - expect: {job: db, state: running, node: n2}
grace: 5s
known_bugs:
  - versions: "<1.7.16 || >=1.8.0 <1.8.8 || >=1.9.0 <1.9.4"
    breaks: expect
    step: 2
    then: []
    symptom: A job cannot be placed on a node whose topology has one segment more
    impact: outage
