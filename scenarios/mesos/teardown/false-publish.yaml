name: A publish that succeeds without mounting
about: >
  The plugin answers OK and does nothing. With CSI v0 Mesos has made the target itself, so the task
  starts on the node's own disk. With CSI v1 the missing target gives the plugin away.
links: [https://issues.apache.org/jira/browse/MESOS-9729]
system: mesos
versions: [1.7.3, 1.8.0]
plugin: {stage: false}  # As Mesos 1.5 needs.
volumes: [{id: data}]
steps:
  - fail: {call: NodePublishVolume, code: OK}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
known_bugs:
  - versions: "<1.8.0"
    breaks: wrong-volume
    step: 2
    then: [expect]
    symptom: When a publish mounts nothing, the task starts on the node's own disk
