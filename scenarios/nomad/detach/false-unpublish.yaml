name: An unpublish that reports success and unmounts nothing
about: >
  Nomad notices, because it cannot remove the target, and tries again. It does not wait for that
  before it has the volume detached.
links: [https://github.com/moosefs/moosefs-csi/issues/34]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: NodeUnpublishVolume, code: OK, times: 2}
  - stop: {job: a}
  - expect: {node: n1, mounts: {}, within: 5s}
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    then: []
    symptom: The disk is detached although the plugin left the target mounted
