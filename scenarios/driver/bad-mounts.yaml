name: A busy target is unpublished once it is free
about: >
  The driver may fail the call, or detach the mount lazily. It may not answer OK and leave it.
system: csi
tags: [bad-mounts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - busy: web
  - stop: web
  - heal
  - expect: {node: n1, mounts: {}, within: 30s}
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A busy staging path is unstaged once it is free
system: csi
tags: [bad-mounts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - busy: {path: "<staging:data>"}
  - stop: web
  - heal
  - expect: {node: n1, mounts: {}, within: 30s}
---
name: Stale mounts are torn down
about: >
  Every operation on them gives ENOTCONN, as when a FUSE daemon or a network share has gone.
system: csi
tags: [bad-mounts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - plugin: {action: replace, mounts: die}
  - stop: web
  - expect: {node: n1, mounts: {}, within: 30s}
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A target that someone else unmounted is unpublished
system: csi
tags: [bad-mounts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - hold: NodeUnpublishVolume
  - stop: web
  - unmount: targets/<web>/data
  - release
  - expect: {node: n1, mounts: {}, within: 30s}
---
name: A target that someone else removed is unpublished
system: csi
tags: [bad-mounts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - hold: NodeUnpublishVolume
  - stop: web
  - unmount: targets/<web>/data
  - remove_path: targets/<web>/data
  - release
  - expect: {node: n1, mounts: {}, within: 30s}
