name: A restarted client still counts the users of a shared volume
about: >
  The usage tracker lives in memory, and allocations that are restored are not added to it again.
  After a restart the first job to stop unstages the volume beneath the others.
links: [https://github.com/hashicorp/nomad/issues/25813]
versions: [1.6.3, 1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - restart: {node: n1}
  - stop: {job: a}
  - stop: {job: b}
known_bugs:
  - versions: ">=1.4.11 <1.5.0 || >=1.5.7"
    breaks: unstage-while-published
    then: []
    symptom: After a client restart, the first job to stop unstages a shared volume
    workaround: ../workarounds/separate-nodes.yaml
