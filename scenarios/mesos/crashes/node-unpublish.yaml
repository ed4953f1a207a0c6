name: DESTROY_DISK after a crash in NODE_UNPUBLISH
about: >
  The agent dies after NodeUnpublishVolume has done its work, and before it saves the result.
  Recovery replays the operation, which must repeat the call.
links: [https://github.com/apache/mesos/commit/1da706a58]
system: mesos
versions: [1.8.0, 1.11.0]
requires: ">=1.6.0"  # Staging came with 1.6.
volumes: [{id: data, external_id: vol-1}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - hold: {call: NodeUnpublishVolume, effect: true}
  - delete: {volume: data, refused: true, message: the agent aborted}
  - break: {path: volumes, errno: EIO}
  - release: {call: NodeUnpublishVolume}
  - expect: {metric: agent_aborts, count: 1}
  - expect: {volume: data, state: NODE_UNPUBLISH}
  - heal: {}
  - restart: {}
  - expect: {call: NodeUnpublishVolume, count: 2}
  - expect:
      order:
        - {call: NodeUnpublishVolume}
        - {call: NodeUnstageVolume}
        - {call: ControllerUnpublishVolume}
        - {call: DeleteVolume}
  - expect: {volume: data, exists: false, state: none}
  - expect: {node: n1, path: mounts/vol-1, exists: false}
known_bugs:
  - breaks: system-crash
    step: 6
    then: []
    symptom: The agent aborts when it cannot write a checkpoint
  - versions: "<1.7.3"
    breaks: expect
    step: 14
    then: []
    symptom: The staging directory of a destroyed disk stays for good
    impact: minor
