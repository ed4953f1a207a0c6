name: A group offers only volumes that exist
about: >
  A deleted volume stays in the scheduler's set. A task that asks for its group is given it, and the
  commit fails. With other members in the group, chance decides whether the task starts.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/volumes.go]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: old, group: pool}]
steps:
  - delete: {volume: old}
  - run: {job: a, volume: "group:pool"}
  - expect: {metric: failed_commits, count: 0}
  - expect: {job: a, state: pending}
known_bugs:
  - breaks: expect
    step: 3
    then: []
    symptom: A task that asks for a group can be given a deleted volume, and does not start
    impact: outage
