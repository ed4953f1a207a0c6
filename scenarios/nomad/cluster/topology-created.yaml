name: Each allocation goes to the zone in which its volume was created
about: >
  The plugin says where each volume can be reached, and the scheduler keeps to that.
links: [https://github.com/hashicorp/nomad/issues/7669]
versions: [1.3.14, 1.7.7, 1.11.3]
requires: ">=1.3.0"  # Topology came with 1.3.0.
nodes:
  - {name: n1, topology: {zone: a}}
  - {name: n2, topology: {zone: b}}
steps:
  - create: {id: "data[0]", topology: [{zone: b}]}
  - create: {id: "data[1]", topology: [{zone: a}]}
  - run: {job: db, volume: data, per_alloc: true, count: 2}
  - expect: {job: db.0, state: running, node: n2}
  - expect: {job: db.1, state: running, node: n1}
