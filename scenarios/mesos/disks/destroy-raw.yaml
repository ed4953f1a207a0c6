name: A preprovisioned volume is deleted without first becoming a disk
about: The master rejected DESTROY_DISK on a RAW disk, so removing one took CREATE_DISK first.
links: [https://issues.apache.org/jira/browse/MESOS-9540]
system: mesos
versions: [1.7.2, 1.7.3, 1.11.0]
volumes: [{id: old, preprovisioned: true}]
steps:
  - delete: {volume: old}
  - expect: {volume: old, exists: false, resource: {type: raw, id: none, size: 0}}
known_bugs:
  - versions: "<1.7.3"
    breaks: expect
    step: 1
    then: [expect]
    symptom: DESTROY_DISK on a RAW disk is rejected
    impact: minor
