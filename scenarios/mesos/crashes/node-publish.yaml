name: DESTROY_DISK after a crash in NODE_PUBLISH
about: >
  The agent dies after NodePublishVolume has done its work, and before it saves the result.
  DESTROY_DISK must undo the call.
links: [https://github.com/apache/mesos/commit/1da706a58]
system: mesos
versions: [1.8.0, 1.11.0]
requires: ">=1.8.0"  # Before, recovery left no volume in a transient state.
volumes: [{id: data, external_id: vol-1}]
steps:
  - hold: {call: NodePublishVolume, effect: true}
  - run: {job: a, volume: data}
  - break: {path: volumes, errno: EIO}
  - release: {call: NodePublishVolume}
  - expect: {metric: agent_aborts, count: 1}
  - heal: {}
  - restart: {}
  - expect: {volume: data, state: NODE_PUBLISH}
  - delete: {volume: data}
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
    step: 4
    then: []
    symptom: The agent aborts when it cannot write a checkpoint
