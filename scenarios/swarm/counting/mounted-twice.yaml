name: A volume that a task mounts twice is freed with it
about: >
  Each mount adds to the node's count of users, but a task is released only once. The count never
  returns to zero, so the volume stays published until the leader changes.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/volumes.go]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
plugin: {stage: false}
volumes: [{id: data, sharing: all}]
steps:
  - run: {job: a, volumes: [{volume: data, as: one}, {volume: data, as: two}]}
  - stop: {job: a}
  - expect: {volume: data, claims: [], publish: {n1: none}}
known_bugs:
  - breaks: expect
    step: 3
    then: [leaked-mount, leaked-attachment]
    symptom: A volume that one task mounts twice stays published after the task has gone
    impact: leak
