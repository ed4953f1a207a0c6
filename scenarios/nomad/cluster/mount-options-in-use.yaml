name: The mount options of a volume in use can be changed for its next mount
about: >
  Options matter only at the next mount, but the server refuses to change them while there is a claim.
links: [https://github.com/hashicorp/nomad/issues/25592]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data, mount_flags: [atime]}]
steps:
  - run: {job: db, volume: data}
  - update: {volume: data, mount_flags: [noatime]}
  - stop: db
  - update: {volume: data, mount_flags: [noatime]}
  - run: {job: db, volume: data}
  - expect: {call: NodeStageVolume, request: {mount_flags: [noatime]}, count: 1}
known_bugs:
  - breaks: expect
    step: 2
    then: []
    symptom: The mount options of a volume cannot be updated while it is in use
    impact: minor
