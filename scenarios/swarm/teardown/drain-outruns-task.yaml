name: A drained volume stays mounted until its task has exited
about: >
  Draining a volume marks its tasks rejected at once. That releases their reservations, so the
  volume is unpublished under a container that is still shutting down.
links:
  - https://github.com/moby/swarmkit/tree/3e72cb64d/manager/orchestrator/volumeenforcer
system: swarm
requires: ">=23.0.2 <26.1.0 || >=28.2.0"  # The others cannot use this plugin.
plugin: {stage: false}
volumes: [{id: data}, {id: other}]
steps:
  - run: {job: a, volume: data, stop_delay: 5s}
  - update: {volume: data, availability: drain}
  - run: {job: other, volume: other}  # Before 25.0, only a placement frees volumes.
  - expect: {job: a, state: failed}
known_bugs:
  - breaks: unpublish-while-running
    then: [detach-while-mounted]
    symptom: Draining a volume unpublishes it under a task that is still stopping
