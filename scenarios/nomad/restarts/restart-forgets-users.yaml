name: A restarted client still counts the users of a shared volume
about: >
  The usage tracker lives in memory, and allocations that are restored are not added to it again.
  After a restart the first job to stop unstages the volume beneath the others.
links: [https://github.com/hashicorp/nomad/issues/25813]
versions: [1.6.3, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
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
  # What other bugs do to it on older releases:
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 5,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 4, then: [],
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
