name: A kill during CreateVolume
about: >
  The driver is killed in the middle of the call, where it first touches its state: for most, after
  a mount and before the record of it. One that keeps no state is killed just after the call.
system: csi
tags: [kills]
steps:
  - hold: CreateVolume
  - create: {id: data}
  - break: {state: true, ops: [open, rename, remove], hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - run: {job: web, volume: data}
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: A kill during ControllerPublishVolume
system: csi
tags: [kills]
volumes: [data]
steps:
  - hold: ControllerPublishVolume
  - run: {job: web, volume: data}
  - break: {state: true, ops: [open, rename, remove], hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: A kill during NodeStageVolume
system: csi
tags: [kills]
volumes: [data]
steps:
  - hold: NodeStageVolume
  - run: {job: web, volume: data}
  - break: {state: true, ops: [open, rename, remove], hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: A kill during NodePublishVolume
system: csi
tags: [kills]
volumes: [data]
steps:
  - hold: NodePublishVolume
  - run: {job: web, volume: data}
  - break: {state: true, ops: [open, rename, remove], hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: A kill during NodeUnpublishVolume
system: csi
tags: [kills]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - hold: NodeUnpublishVolume
  - stop: web
  - break: {state: true, ops: [open, rename, remove], hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A kill during NodeUnstageVolume
system: csi
tags: [kills]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - hold: NodeUnstageVolume
  - stop: web
  - break: {state: true, ops: [open, rename, remove], hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A kill during ControllerUnpublishVolume
system: csi
tags: [kills]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - hold: ControllerUnpublishVolume
  - stop: web
  - break: {state: true, ops: [open, rename, remove], hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A kill during DeleteVolume
system: csi
tags: [kills]
volumes: [data]
steps:
  - hold: DeleteVolume
  - delete: data
  - break: {state: true, ops: [open, rename, remove], hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - expect: {volume: data, exists: false, within: 30s}
---
name: A kill while the driver writes its state
about: >
  A driver that rewrites a file in place is left with an empty one.
system: csi
tags: [kills]
volumes: [data]
steps:
  - hold: NodePublishVolume
  - run: {job: web, volume: data}
  - break: {state: true, ops: write, hang: true, optional: true}
  - release
  - plugin: stop
  - heal
  - plugin: start
  - expect: {job: web, state: running, within: 30s}
  - stop: web
