name: A publish on another volume's target does not hand that volume out
about: >
  The driver may refuse, or mount the second volume on top. An OK promises that the target shows the
  volume that was asked for.
system: csi
tags: [collisions]
volumes: [a, b]
steps:
  - run: {job: one, volume: a}
  - run: {job: two, volume: b, access_mode: multi-node-multi-writer}
  - write: {job: one, file: note, data: of a}
  - send: {call: NodePublishVolume, volume: b, target_path: targets/<one>/a}
  - send: {call: NodeUnpublishVolume, volume: b, target_path: targets/<one>/a}
  - restart
  - expect: {job: one, file: note, data: of a}
  - stop: one
  - stop: two
---
name: A stage on another volume's staging path does not hand that volume out
about: >
  Nomad before 1.8.0 did this to two volumes with one ID. The injected failure leaves the second
  volume attached, and not yet staged.
system: csi
tags: [collisions]
volumes: [a, b]
steps:
  - run: {job: one, volume: a}
  - fail: {call: NodeStageVolume, volume: b, code: UNAVAILABLE}
  - run: {job: two, volume: b}
  - send: {call: NodeStageVolume, volume: b, staging_path: staging/a}
  - send: {call: NodePublishVolume, volume: b, staging_path: staging/a}
  - send: {call: NodeUnpublishVolume, volume: b}
  - send: {call: NodeUnstageVolume, volume: b, staging_path: staging/a}
  - stop: one
  - stop: two
---
name: A writable target is not passed off as read-only
system: csi
tags: [collisions]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - send: {call: NodePublishVolume, volume: data, readonly: true}
  - stop: web
---
name: A read-only target is not passed off as writable
system: csi
tags: [collisions]
volumes: [data]
steps:
  - run: {job: web, volume: data, read_only: true}
  - send: {call: NodePublishVolume, volume: data, readonly: false}
  - stop: web
