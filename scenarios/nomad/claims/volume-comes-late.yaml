name: A job starts once its volume has been registered
about: >
  Before 2.0.5 a job that was submitted first stays pending, until some node or allocation changes.
links: [https://github.com/hashicorp/nomad/issues/28285]
versions: [1.11.3, 2.0.5]
steps:
  - run: {job: db, volume: data, per_alloc: true}
  - register: {id: "data[0]"}
  - expect: {job: db, state: running}
known_bugs:
  - versions: "<1.10.15 || >=1.11.0 <1.11.9 || >=2.0.0 <2.0.5"
    breaks: expect
    step: 3
    then: []
    symptom: A job that was submitted before its volume stays pending
    impact: outage
    link: https://github.com/hashicorp/nomad/pull/28275
