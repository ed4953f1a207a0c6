name: An imported disk takes a profile, and DESTROY_DISK deletes its volume
about: >
  A preprovisioned disk had no profile, and Mesos never deleted such a disk's volume. Its space
  could not be had back.
links: [https://github.com/apache/mesos/commit/f11de38a4]
system: mesos
versions: [1.7.0, 1.7.1]
volumes: [{id: old, preprovisioned: true, capacity: 2GiB}]
steps:
  - create: {volume: old}
  - delete: {volume: old}
  - expect: {volume: old, exists: false, resource: {id: none, profile: default, size: 2GiB}}
known_bugs:
  - versions: "<1.7.1"
    breaks: expect
    step: 3
    then: [leaked-volume]
    symptom: The volume of an imported disk is never deleted
    impact: leak
