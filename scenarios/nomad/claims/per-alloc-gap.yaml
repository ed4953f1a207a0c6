name: One missing per_alloc volume does not hold up the others
about: >
  When the first allocation of a group cannot be placed the scheduler does not try the rest,
  although each has a volume of its own.
links: [https://github.com/hashicorp/nomad/issues/28285]
versions: [1.11.3]
volumes: [{id: "data[1]"}]
steps:
  - run: {job: db, volume: data, per_alloc: true, count: 2}
  - expect: {job: db.1, state: running}
known_bugs:
  - breaks: expect
    step: 2
    then: []
    symptom: One missing per_alloc volume keeps the group's other allocations pending
    impact: outage
