name: A full disk aborts the agent before it makes a call
about: >
  Mesos will not make a call that it cannot first record. The agent dies with the volume untouched,
  and carries on from there when it is restarted.
links: [https://issues.apache.org/jira/browse/MESOS-9281]
system: mesos
versions: [1.7.1, 1.11.0]
plugin: {stage: false}  # As Mesos 1.5 needs.
volumes: [{id: data}]
steps:
  - break: {path: volumes, errno: ENOSPC, ops: [write]}
  - run: {job: a, volume: data, reschedule: true}
  - expect: {metric: agent_aborts, count: 1}
  - expect: {call: ControllerPublishVolume, count: 0}
  - heal: {}
  - restart: {}
  - expect: {job: a, state: running, within: 2s}
known_bugs:
  - breaks: system-crash
    step: 2
    then: []
    symptom: The agent aborts when it cannot write a checkpoint
