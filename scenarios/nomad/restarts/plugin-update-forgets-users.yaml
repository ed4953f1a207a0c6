name: A replaced plugin still counts the users of a shared volume
about: >
  Each allocation of the plugin gets a new, empty usage tracker. After an update of the plugin the
  first job to stop unstages the volume beneath the others.
links: [https://github.com/hashicorp/nomad/issues/25813]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - plugin: {node: n1, action: replace}
  - stop: {job: a}
known_bugs:
  - breaks: unstage-while-published
    then: []
    symptom: After a plugin update, the first job to stop unstages a shared volume
    workaround: ../workarounds/separate-nodes.yaml
