name: What a job asks of its mount reaches the plugin
about: >
  A task's own bind is read-only whatever the plugin is told, so only the request shows whether
  `readonly` and the mount flags were handed on.
links: [https://github.com/container-storage-interface/spec/blob/v1.11.0/spec.md#nodepublishvolume]
versions: [1.11.3]
requires: ">=1.1.0"  # Mount options in a job.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, read_only: true, mount_flags: [noatime]}
  - expect: {call: NodeStageVolume, request: {volume_capability.mount.mount_flags: noatime}}
  - expect: {call: NodePublishVolume, request: {readonly: true}}
  - stop: {job: a}
