name: A BLOCK disk from a pool and back
about: >
  A BLOCK disk is published as a device. It cannot hold a persistent volume, as none could be wiped.
links: [https://github.com/apache/mesos/commit/0be5d4ffb]
system: mesos
versions: [1.7.2, 1.11.0]
plugin: {stage: false}  # As Mesos 1.5 needs.
steps:
  - create: {id: dev, disk: block, capacity: 8GiB}
  - expect: {volume: dev, resource: {type: block, profile: default, size: 8GiB}}
  - run: {job: a, volume: dev, persistent: true, refused: true, message: needs a MOUNT disk}
  - run: {job: b, volume: dev}
  - expect: {job: b, sees: dev}
  - stop: {job: b}
  - delete: {volume: dev}
  - expect: {volume: dev, exists: false, resource: {type: raw, id: none, size: 8GiB}}
known_bugs:
  - versions: "<1.7.2"
    breaks: expect
    step: 3
    then: [expect]
    symptom: A persistent volume can be made on a BLOCK disk
    impact: minor
    link: https://github.com/apache/mesos/commit/0be5d4ffb
