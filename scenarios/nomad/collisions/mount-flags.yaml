name: Two jobs with the same mount flags share a volume
about: >
  The usage tracker compares mount options by address, so each job that has any is counted by
  itself. The first to stop unstages the volume that the other still uses.
links: [https://github.com/hashicorp/nomad/issues/25813]
versions: [1.7.7, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, mount_flags: [noatime]}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer, mount_flags: [noatime]}
  - stop: {job: a}
  - stop: {job: b}
known_bugs:
  - breaks: unstage-while-published
    step: 3
    then: []
    symptom: Of jobs with mount flags, the first to stop unstages the volume they share
    workaround: ../workarounds/separate-nodes.yaml
  # What other bugs do to it on older releases:
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 4,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
