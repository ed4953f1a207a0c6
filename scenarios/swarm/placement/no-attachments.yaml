name: A task waits until all its volumes are free
about: >
  The node filter is content with one mount: the last before 29.1, and any since. Choosing the
  volumes then fails, and the task is assigned all the same, with none, only to be rejected.
links: [https://github.com/moby/swarmkit/commit/f3306ba5d]
system: swarm
versions: [29.0.0, 29.6.0]
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: busy}, {id: free}]
steps:
  - run: {job: holder, volume: busy}
  - run: {job: busy-last, volumes: [free, busy]}
  - expect: {job: busy-last, state: pending}
  - run: {job: busy-first, volumes: [busy, free]}
  - expect: {job: busy-first, state: pending}
known_bugs:
  - versions: ">=29.1.0"
    breaks: expect
    step: 3
    then: [expect]
    symptom: A task whose last volume is busy is assigned with none, and rejected
    impact: outage
  - breaks: expect
    step: 5
    then: []
    symptom: A task whose first volume is busy is assigned with none, and rejected
    impact: outage
