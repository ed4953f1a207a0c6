name: A volume from create to delete
steps:
  - create: {id: data, namespace: prod, secrets: {token: sesame}, context: {zone: a}}
  - run: {job: a, volume: prod/data}
  - expect: {call: NodeStageVolume, request: {secrets.token: sesame, volume_context.zone: a}}
  - expect: {volume: prod/data, capacity: 1GiB}
  - update: {volume: prod/data, context: {zone: b}}
  - deregister: {volume: prod/data, refused: true, message: in use}
  - stop: {job: a}
  - expand: {volume: prod/data, capacity: 2GiB}
  - expect: {volume: prod/data, capacity: 2GiB}
  - deregister: {volume: prod/data}
  - register: {volume: prod/data}
  - delete: {volume: prod/data}
  - expect: {volume: prod/data, exists: false}
known_bugs: [{breaks: dropped-context, step: 7, then: []}] # A detach gets no secrets.
---
name: The stages of a release, and a detach by hand
volumes: [data]
steps:
  - run: {job: a, volume: data}
  - expect: {volume: data, claims: {a: taken}}
  - hold: {call: ControllerUnpublishVolume}
  - stop: {job: a}
  - expect: {volume: data, claims: {a: node-detached}}
  - release: {call: ControllerUnpublishVolume}
  - expect: {volume: data, claims: [], attached: []}
  - detach: {volume: data, node: n1, refused: true, message: Unknown allocation}
---
name: A plugin that neither stages nor attaches
plugin: {stage: false, attach: false, strict: true}
volumes: [data]
steps:
  - run: {job: a, volume: data, read_only: true}
  - write: {job: a, file: f, data: x, errno: EROFS}
  - stop: {job: a}
  - expect: {call: ControllerPublishVolume, count: 0}
