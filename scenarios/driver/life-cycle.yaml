name: A volume is created, used, released and deleted
system: csi
tags: [life-cycle]
steps:
  - create: {id: data}
  - run: {job: web, volume: data}
  - expect: {job: web, sees: data}
  - write: {job: web, file: note, data: kept}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
  - expect: {node: n1, mounts: {}, within: 30s}
  - delete: data
  - expect: {volume: data, exists: false}
---
name: Data outlives an unstage
system: csi
tags: [life-cycle]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - stop: web
  - expect: {node: n1, mounts: {}, within: 30s}
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: Two volumes keep their data apart
system: csi
tags: [life-cycle]
volumes: [a, b]
steps:
  - run: {job: one, volume: a}
  - run: {job: two, volume: b}
  - write: {job: one, file: note, data: of a}
  - expect: {job: two, file: note, errno: ENOENT}
  - stop: two
  - expect: {job: one, file: note, data: of a}
  - stop: one
---
name: A volume that is created again under its name is empty
system: csi
tags: [life-cycle]
steps:
  - create: {id: data}
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - stop: web
  - delete: data
  - create: {id: data}
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, errno: ENOENT}
  - stop: web
---
name: A read-only target is read-only, and the next is writable again
system: csi
tags: [life-cycle]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - stop: web
  - run: {job: reader, volume: data, read_only: true}
  - expect: {job: reader, file: note, data: kept}
  - stop: reader
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: changed}
  - stop: web
---
name: A mount flag is accepted
about: >
  A target without the flag gives only a warning, since CSI does not say that each must be applied.
system: csi
tags: [life-cycle]
volumes: [data]
steps:
  - run: {job: web, volume: data, mount_flags: [noexec]}
  - expect: {job: web, sees: data}
  - stop: web
---
name: One target of a shared volume goes, and the other stays
system: csi
tags: [life-cycle]
volumes: [data]
steps:
  - run: {job: web, volume: data, access_mode: multi-node-multi-writer}
  - run: {job: reader, volume: data, access_mode: multi-node-multi-writer, read_only: true}
  - write: {job: web, file: note, data: kept}
  - expect: {job: reader, file: note, data: kept}
  - stop: reader
  - write: {job: web, file: note, data: changed}
  - stop: web
---
name: A volume moves to another node with its data
system: csi
tags: [life-cycle]
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: web, volume: data, node: n1}
  - write: {job: web, file: note, data: kept}
  - run: {job: web, volume: data, node: n2}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - expect: {node: n1, mounts: {}, within: 30s}
  - stop: web
