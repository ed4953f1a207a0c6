name: A task that lands during an unpublish still gets its volume
about: >
  The scheduler asks for a publish only if the node has no entry for the volume. An entry that is on
  its way out counts as one, so the new task waits five minutes in vain and is rejected.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/scheduler.go]
system: swarm
requires: ">=23.0.2 <26.1.0 || >=28.2.0"  # The others cannot use this plugin.
plugin: {stage: false}
volumes: [{id: data}, {id: other}]
steps:
  - run: {job: old, volume: data}
  - hold: {call: ControllerUnpublishVolume}
  - stop: {job: old}
  - run: {job: other, volume: other}  # Before 25.0, only a placement frees volumes.
  - run: {job: new, volume: data}
  - release: {call: ControllerUnpublishVolume}
  - expect: {job: new, state: running, within: 6m}
known_bugs:
  - breaks: expect
    step: 7
    then: []
    symptom: A task that lands during an unpublish waits five minutes, and is rejected
    impact: outage
