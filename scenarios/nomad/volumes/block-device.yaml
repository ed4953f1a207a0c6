name: Each allocation gets a block device of its own
about: >
  The whole life of per_alloc block volumes, from creation to deletion, with a plugin that refuses
  any call that is out of order.
links: [https://github.com/container-storage-interface/spec/blob/master/spec.md]
versions: [1.11.3]
requires: ">=1.1.0"
plugin: {strict: true}
steps:
  - create: {id: "disk[0]"}
  - create: {id: "disk[1]"}
  - run: {job: db, volume: disk, per_alloc: true, count: 2, attachment_mode: block-device}
  - expect: {job: db.1, state: running, sees: "disk[1]"}
  - deregister: {volume: "disk[1]", force: true, refused: true, message: volume in use}
  # One at a time: see ../races/unmounted-twice.yaml.
  - run: {job: db, volume: disk, per_alloc: true, count: 1, attachment_mode: block-device}
  - stop: {job: db}
  - delete: {volume: "disk[0]"}
  - expect: {volume: "disk[0]", exists: false}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 7,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: ">=1.2.13 <1.3.0 || >=1.3.6 <1.4.12 || >=1.5.0 <1.5.8 || 1.6.0", breaks: retry-storm, step: 7,
     then: [], sometimes: true,
     symptom: "A failing detach is retried hundreds of times a second"}
  - {versions: ">=1.2.13 <1.3.0 || >=1.3.6 <1.4.12 || >=1.5.0 <1.5.8 || 1.6.0", breaks: retry-storm, step: 6,
     then: [], sometimes: true,
     symptom: "A failing detach is retried hundreds of times a second"}
