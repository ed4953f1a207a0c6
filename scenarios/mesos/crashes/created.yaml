name: DESTROY_DISK after a crash in CREATED
about: No task has used the disk, so there is nothing to undo.
links: [https://github.com/apache/mesos/commit/1da706a58]
system: mesos
versions: [1.8.0, 1.11.0]
volumes: [{id: data, external_id: vol-1}]
steps:
  - restart: {}
  - expect: {volume: data, state: CREATED}
  - delete: {volume: data}
  - expect: {call: DeleteVolume, count: 1}
  - expect: {volume: data, exists: false, state: none}
  - expect: {node: n1, path: mounts/vol-1, exists: false}
