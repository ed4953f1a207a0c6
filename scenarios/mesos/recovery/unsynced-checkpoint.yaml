name: A checkpoint survives a power loss
about: >
  Checkpoints were not synced. After a power loss just past a CSI call, Mesos no longer knew that
  the volume was attached, and the agent died when asked to destroy it.
links: [https://issues.apache.org/jira/browse/MESOS-9281]
system: mesos
versions: [1.7.0, 1.7.1, 1.11.0]
plugin: {stage: false}  # As Mesos 1.5 needs.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - reboot: {}
  - delete: {volume: data}
  - expect: {volume: data, attached: []}
known_bugs:
  - versions: "<1.7.1"
    breaks: system-crash
    step: 3
    then: [expect]
    symptom: A power loss drops the checkpoint, and the agent later dies on that volume
    impact: outage
    link: https://issues.apache.org/jira/browse/MESOS-9281
