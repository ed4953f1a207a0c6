name: A restart is taken for a reboot after a stage that never finished
about: >
  The boot ID is saved only when a stage succeeds. A volume that goes from NODE_STAGE straight to
  NODE_UNSTAGE has none, so recovery assumes a reboot and skips the unstage. The volume is detached
  and deleted while mounted. Found on the model, and not confirmed on a real agent.
links: [https://github.com/apache/mesos/commit/764285198]
system: mesos
versions: [1.7.1, 1.7.2, 1.11.0]
requires: ">=1.6.0"  # Staging came with 1.6.
volumes: [{id: data}]
steps:
  - fail: {call: NodeStageVolume, code: DEADLINE_EXCEEDED, effect: true}
  - run: {job: a, volume: data}
  - fail: {call: NodeUnstageVolume}
  - delete: {volume: data, refused: true}
  - restart: {}
  - delete: {volume: data}
known_bugs:
  - versions: ">=1.7.2"
    breaks: detach-while-mounted
    step: 6
    then: [delete-in-use, leaked-mount]
    symptom: A restart is taken for a reboot, and the volume is deleted while mounted
