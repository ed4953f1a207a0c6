name: A task that lands during an unpublish still gets its volume
about: >
  The scheduler asks for a publish only if the node has no entry for the volume. An entry that is on
  its way out counts as one, so the new task waits five minutes in vain and is rejected.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/scheduler.go]
system: swarm
plugin: {stage: false}
volumes: [{id: data}]
steps:
  - run: {job: old, volume: data}
  - hold: {call: ControllerUnpublishVolume}
  - stop: {job: old}
  - run: {job: new, volume: data}
  - release: {call: ControllerUnpublishVolume}
  - expect: {job: new, state: running, within: 6m}
known_bugs:
  - breaks: expect
    step: 6
    then: []
    symptom: A task that lands during an unpublish waits five minutes, and is rejected
    impact: outage
