name: DESTROY_DISK after a crash in VOL_READY
about: The parent of the target cannot be looked at, which leaves the volume staged.
links: [https://github.com/apache/mesos/commit/1da706a58]
system: mesos
versions: [1.8.0, 1.11.0]
requires: ">=1.6.0"  # Staging came with 1.6.
volumes: [{id: data, external_id: vol-1}]
steps:
  - hold: {call: NodeStageVolume, effect: true}
  - run: {job: a, volume: data}
  - break: {path: mounts/vol-1, errno: EIO}
  - release: {call: NodeStageVolume}
  - heal: {}
  - restart: {}
  - expect: {volume: data, state: VOL_READY}
  - delete: {volume: data}
  - expect:
      order:
        - {call: NodeUnstageVolume}
        - {call: ControllerUnpublishVolume}
        - {call: DeleteVolume}
  - expect: {volume: data, exists: false, state: none}
  - expect: {node: n1, path: mounts/vol-1, exists: false}
known_bugs:
  - versions: "<1.7.3"
    breaks: expect
    step: 11
    then: []
    symptom: The staging directory of a destroyed disk stays for good
    impact: minor
