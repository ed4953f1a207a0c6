name: A paused volume can be used once it is active again
about: >
  The scheduler keeps the first version of a volume that it sees. One that was paused then stays
  unusable, whatever the operator does, until the leader changes.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/volumes.go]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
plugin: {attach: false}
volumes: [{id: data, availability: pause}]
steps:
  - run: {job: a, volume: data}
  - update: {volume: data, availability: active}
  - expect: {job: a, state: running}
  - failover: {}
  - expect: {job: a, state: running}
known_bugs:
  - breaks: expect
    step: 3
    then: []
    symptom: A volume that began as paused stays unusable until the leader changes
    impact: outage
    workaround: ../workarounds/change-leader.yaml
