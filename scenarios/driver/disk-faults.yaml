name: The target cannot be made at first
system: csi
tags: [disk-faults]
volumes: [data]
steps:
  - hold: NodePublishVolume
  - run: {job: web, volume: data}
  - break: {path: targets, ops: mkdir, errno: ENOSPC}
  - release
  - heal
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: The target cannot be removed at first
system: csi
tags: [disk-faults]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - break: {path: targets, ops: remove, errno: EIO}
  - stop: web
  - heal
  - expect: {node: n1, mounts: {}, within: 30s}
---
name: A volume gives I/O errors while it is torn down
system: csi
tags: [disk-faults]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - break: {volume: data, errno: EIO, optional: true}
  - stop: web
  - heal
  - expect: {node: n1, mounts: {}, within: 30s}
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: The driver's state cannot be written during a publish
system: csi
tags: [disk-faults]
volumes: [data]
steps:
  - hold: NodePublishVolume
  - run: {job: web, volume: data}
  - break: {state: true, ops: write, errno: ENOSPC, optional: true}
  - release
  - heal
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: The driver's state cannot be written during a teardown
system: csi
tags: [disk-faults]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - break: {state: true, ops: write, errno: ENOSPC, optional: true}
  - stop: web
  - heal
  - expect: {node: n1, mounts: {}, within: 30s}
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
