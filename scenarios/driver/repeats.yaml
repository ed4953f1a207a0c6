name: CreateVolume is repeated
system: csi
tags: [repeats]
steps:
  - create: {id: data}
  - send: {call: CreateVolume, volume: data}
  - delete: data
---
name: DeleteVolume is repeated
system: csi
tags: [repeats]
volumes: [data]
steps:
  - delete: data
  - send: {call: DeleteVolume, volume: data}
---
name: ControllerPublishVolume is repeated
system: csi
tags: [repeats]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - send: {call: ControllerPublishVolume, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: NodeStageVolume is repeated
system: csi
tags: [repeats]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - send: {call: NodeStageVolume, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: NodePublishVolume is repeated
system: csi
tags: [repeats]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - send: {call: NodePublishVolume, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: NodeUnpublishVolume is repeated
system: csi
tags: [repeats]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - stop: web
  - send: {call: NodeUnpublishVolume, volume: data}
  - run: {job: web, volume: data}
  - expect: {job: web, sees: data}
  - stop: web
---
name: NodeUnstageVolume is repeated
system: csi
tags: [repeats]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - stop: web
  - send: {call: NodeUnstageVolume, volume: data}
  - run: {job: web, volume: data}
  - expect: {job: web, sees: data}
  - stop: web
---
name: ControllerUnpublishVolume is repeated
system: csi
tags: [repeats]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - stop: web
  - send: {call: ControllerUnpublishVolume, volume: data}
  - run: {job: web, volume: data}
  - expect: {job: web, sees: data}
  - stop: web
