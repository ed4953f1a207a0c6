name: A plugin changes a volume's context
about: >
  The listed volume no longer matched its disk, so Mesos offered it a second time as a RAW disk.
links: [https://github.com/apache/mesos/commit/fe7010099]
system: mesos
versions: [1.8.0, 1.8.1]
volumes: [{id: data, context: {path: /dev/sdb}}]
steps:
  - update: {volume: data, context: {path: /dev/sdc}}
  - restart: {}
  - expect: {metric: duplicate_disks, count: 0}
known_bugs:
  - versions: "<1.8.1"
    breaks: expect
    step: 3
    then: []
    symptom: A volume whose context changes is offered a second time, as a RAW disk
    impact: data
