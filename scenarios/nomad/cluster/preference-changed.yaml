name: A job keeps its mount when only the node that it prefers changes
about: >
  An affinity is a wish for the next placement. The scheduler took it for a change to the tasks, so
  it stopped them and moved their volumes.
links: [https://github.com/hashicorp/nomad/issues/25070]
versions: [1.9.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
volumes: [data]
grace: 10s
steps:
  - run: {job: db, volume: data, prefer: n1}
  - run: {job: db, volume: data, prefer: n2}
  - expect: {job: db@1, state: running}
known_bugs:
  - versions: "<1.10.0"
    breaks: expect
    step: 3
    link: https://github.com/hashicorp/nomad/pull/25109
    symptom: Changing an affinity restarts a job's tasks and moves their volumes
    impact: minor
  # What other bugs do to it on older releases:
  - {versions: "<1.1.13 || >=1.2.0 <1.2.7", breaks: access-mode, step: 2,
     then: [overlapping-calls], sometimes: true,
     symptom: "A volume is attached before its claim is checked, so two nodes get it",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/12387"}
