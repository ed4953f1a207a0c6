name: A task keeps its volume when its target is unmounted
versions: [1.11.3]
volumes: [{id: data, files: {old: kept}}]
steps:
  - run: {job: a, volume: data}
  - unmount: {path: per-alloc/<a>/data/rw-file-system-single-node-writer}
  - unmount: {path: "<staging:data>"}
  - expect: {node: n1, mounts: {}}
  - expect: {job: a, sees: data, file: old, data: kept}
  - write: {job: a, file: dir/new, data: written}
  - break: {volume: data, errno: EIO, times: 1}
  - expect: {job: a, file: dir/new, errno: EIO}
  - expect: {job: a, file: dir/new, data: written}
---
name: So does one on a block device
versions: [1.11.3]
volumes: [data]
steps:
  - run: {job: a, volume: data, attachment_mode: block-device}
  - unmount: {path: per-alloc/<a>/data/rw-block-device-single-node-writer}
  - write: {job: a, data: written}
  - break: {volume: data, errno: EIO, times: 1}
  - expect: {job: a, errno: EIO}
  - expect: {job: a, data: written}
---
name: Unsynced writes are flushed only when the task lets go
versions: [1.11.3]
nodes: [n1, n2]
volumes: [data]
allow: [leaked-attachment, stuck-claim]
steps:
  - run: {job: a, volume: data, node: n1, access_mode: multi-node-multi-writer}
  - run: {job: b, volume: data, node: n2, access_mode: multi-node-multi-writer}
  - write: {job: a, file: cached, data: lost, sync: false}
  - unmount: {node: n1, path: per-alloc/<a>/data/rw-file-system-multi-node-multi-writer}
  - unmount: {node: n1, path: "<staging:data>"}
  - power_off: n1
  - expect: {job: b, file: cached, errno: ENOENT}
