name: Two volumes that are created with one name
about: >
  The name is the plugin's key for CreateVolume, and Nomad does not check that it is unique. Two
  tenants who pick the same name get the same storage, although their staging paths differ.
links: [https://github.com/hashicorp/nomad/issues/20530]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
nodes: [n1, n2]
steps:
  - create: {id: orders, namespace: prod, name: db}
  - create: {id: scratch, namespace: dev, name: db}
  - run: {job: api, volume: prod/orders, node: n1, access_mode: multi-node-multi-writer}
  - write: {job: api, file: secret, data: prod only}
  - run: {job: test, volume: dev/scratch, node: n2, access_mode: multi-node-multi-writer}
  - expect: {job: test, file: secret, errno: ENOENT}
known_bugs:
  - breaks: wrong-volume
    then: [expect]
    symptom: Two volumes that are created with one name get the same storage
    workaround: ../workarounds/unique-names.yaml
