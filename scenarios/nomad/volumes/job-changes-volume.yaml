name: A job that is given another volume gets it
about: >
  A change to a job's volumes counted as an update in place. The task went on with the mount that it
  had, and wrote to the old volume.
links: [https://github.com/hashicorp/nomad/pull/13008]
versions: [1.3.1, 1.3.2, 1.11.3]
volumes: [old, new]
steps:
  - run: {job: db, volume: old, as: data}
  - run: {job: db, volume: new, as: data}
  - expect: {job: db, sees: new, within: 10s}
allow: [overlapping-calls]  # See ../races/unmounted-twice.yaml.
known_bugs:
  - versions: "<1.1.15 || >=1.2.0 <1.2.9 || >=1.3.0 <1.3.2"
    breaks: expect
    step: 3
    then: []
    symptom: A job that is updated to another volume goes on using the old one
    impact: data
