name: A task cannot write through a read-only mount
about: >
  The read-only flag counts only in scheduling. All tasks on a node share one target, which is
  published writable, so a reader of a one-writer volume is a second writer.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/agent/csi/plugin/plugin.go]
system: swarm
volumes: [{id: data, scope: multi, sharing: onewriter}]
steps:
  - run: {job: reader, volume: data, read_only: true}
  - write: {job: reader, file: note, data: oops, errno: EROFS}
known_bugs:
  - {breaks: expect, step: 2, then: []}
