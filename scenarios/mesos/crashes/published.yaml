name: DESTROY_DISK after a crash in PUBLISHED
about: A task has used the disk, so it is wiped before it is brought down.
links: [https://github.com/apache/mesos/commit/1da706a58]
system: mesos
versions: [1.8.0, 1.11.0]
requires: ">=1.6.0"  # Staging came with 1.6.
volumes: [{id: data, external_id: vol-1}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - restart: {}
  - expect: {volume: data, state: PUBLISHED}
  - delete: {volume: data}
  - expect: {metric: wipes, count: 1}
  - expect:
      order:
        - {call: NodeUnpublishVolume}
        - {call: NodeUnstageVolume}
        - {call: ControllerUnpublishVolume}
        - {call: DeleteVolume}
  - expect: {volume: data, exists: false, state: none}
  - expect: {node: n1, path: mounts/vol-1, exists: false}
known_bugs:
  - versions: "<1.7.3"
    breaks: expect
    step: 6
    then: []
    symptom: A destroyed disk goes back on offer with its last user's data
  - versions: "<1.7.3"
    breaks: expect
    step: 9
    then: []
    symptom: The staging directory of a destroyed disk stays for good
    impact: minor
