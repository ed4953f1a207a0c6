name: A task that its client stopped for want of a leader is started again
about: >
  The client cannot tell an election from a partition, and stops the task. Its node was never marked
  down, and an allocation that ends well causes no evaluation, so nothing replaces it.
links: [https://github.com/hashicorp/nomad/issues/2185]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [data]
grace: 5s
steps:
  - run: {job: db, volume: data, disconnect: {stop_after: 5s}}
  - failover: {down: 20s}
  - register: {id: unrelated}
  - expect: {job: db@2, state: running, within: 10s}
known_bugs:
  - breaks: expect
    step: 4
    then: []
    symptom: A job with stop_after stays down after a long election
    impact: outage
