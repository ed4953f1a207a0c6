name: DESTROY wipes a persistent volume after a reboot
about: >
  A wipe empties the target, which a reboot leaves unmounted. It works only because recovery first
  publishes every volume that a task has used.
links:
  - https://issues.apache.org/jira/browse/MESOS-9544
  - https://github.com/apache/mesos/commit/764285198
system: mesos
versions: [1.7.1, 1.7.2, 1.11.0]
plugin: {stage: false}  # As Mesos 1.5 needs.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, persistent: true}
  - write: {job: a, file: secret, data: private}
  - reboot: {}
  - destroy: {volume: data}
  - run: {job: b, volume: data, persistent: true}
  - expect: {job: b, file: secret, errno: ENOENT}
known_bugs:
  - versions: "1.7.1"
    breaks: stale-data
    step: 5
    then: [expect]
    symptom: A persistent volume that is destroyed after a reboot keeps its data
  - versions: "<1.7.1"
    breaks: expect
    step: 4
    then: [expect]
    symptom: A power loss drops the checkpoint, and the agent later dies on that volume
    impact: outage
