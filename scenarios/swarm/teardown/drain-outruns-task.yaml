name: A drained volume stays mounted until its task has exited
about: >
  Draining a volume marks its tasks rejected at once. That releases their reservations, so the
  volume is unpublished under a container that is still shutting down.
links:
  - https://github.com/moby/swarmkit/tree/3e72cb64d/manager/orchestrator/volumeenforcer
system: swarm
plugin: {stage: false}
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, stop_delay: 5s}
  - update: {volume: data, availability: drain}
  - expect: {job: a, state: failed}
known_bugs:
  - breaks: unpublish-while-running
    step: 2
    then: []
    symptom: Draining a volume unpublishes it under a task that is still stopping
