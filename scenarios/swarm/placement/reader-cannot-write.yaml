name: A task cannot write through a read-only mount
about: >
  All tasks on a node share one target, which is published writable. Only the container's own
  read-only bind keeps the reader of a one-writer volume from being a second writer.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/agent/csi/plugin/plugin.go]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data, scope: multi, sharing: onewriter}]
steps:
  - run: {job: reader, volume: data, read_only: true}
  - write: {job: reader, file: note, data: oops, errno: EROFS}
  - expect: {call: NodePublishVolume, request: {readonly: false}}
