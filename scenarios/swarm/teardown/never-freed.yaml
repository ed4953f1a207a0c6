name: A volume is freed when its last task goes
about: >
  Before 25.0 the scheduler freed volumes only in a tick that had a task to place. Once the last
  service is removed there is none, so the volume stays in use and cannot be removed.
links:
  - https://github.com/moby/moby/issues/45547
  - https://github.com/moby/swarmkit/pull/3144
system: swarm
versions: [23.0.6, 25.0.0]
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
plugin: {stage: false}
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - delete: {volume: data}
  - expect: {volume: data, exists: false}
known_bugs:
  - versions: "<25.0.0"
    breaks: expect
    step: 3
    then: [expect, leaked-mount, leaked-attachment]
    symptom: A volume stays in use after its last service has gone, and cannot be removed
    impact: leak
    workaround: ../workarounds/place-another-task.yaml
