name: The answer to CreateVolume is lost
about: >
  The driver is killed when it has done the work, and the orchestrator never hears of that.
system: csi
tags: [lost-answers]
steps:
  - hold: {call: CreateVolume, effect: true}
  - create: {id: data}
  - plugin: replace
  - run: {job: web, volume: data}
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: The answer to ControllerPublishVolume is lost
system: csi
tags: [lost-answers]
volumes: [data]
steps:
  - hold: {call: ControllerPublishVolume, effect: true}
  - run: {job: web, volume: data}
  - plugin: replace
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: The answer to NodeStageVolume is lost
system: csi
tags: [lost-answers]
volumes: [data]
steps:
  - hold: {call: NodeStageVolume, effect: true}
  - run: {job: web, volume: data}
  - plugin: replace
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: The answer to NodePublishVolume is lost
system: csi
tags: [lost-answers]
volumes: [data]
steps:
  - hold: {call: NodePublishVolume, effect: true}
  - run: {job: web, volume: data}
  - plugin: replace
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: The answer to NodePublishVolume is lost, and the job is given up
system: csi
tags: [lost-answers]
volumes: [data]
steps:
  - hold: {call: NodePublishVolume, effect: true}
  - run: {job: web, volume: data}
  - plugin: stop
  - stop: web
  - plugin: start
  - expect: {node: n1, mounts: {}, within: 30s}
---
name: The answer to NodeUnpublishVolume is lost
system: csi
tags: [lost-answers]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - hold: {call: NodeUnpublishVolume, effect: true}
  - stop: web
  - plugin: replace
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: The answer to NodeUnstageVolume is lost
system: csi
tags: [lost-answers]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - hold: {call: NodeUnstageVolume, effect: true}
  - stop: web
  - plugin: replace
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: The answer to ControllerUnpublishVolume is lost
system: csi
tags: [lost-answers]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - hold: {call: ControllerUnpublishVolume, effect: true}
  - stop: web
  - plugin: replace
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: The answer to DeleteVolume is lost
system: csi
tags: [lost-answers]
volumes: [data]
steps:
  - hold: {call: DeleteVolume, effect: true}
  - delete: data
  - plugin: replace
  - expect: {call: DeleteVolume, code: OK, within: 30s}
