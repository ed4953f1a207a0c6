name: Calls that lack a required field are refused
system: csi
tags: [codes]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - send: {call: NodePublishVolume, volume: data, omit: volume_id}
  - send: {call: NodePublishVolume, volume: data, omit: target_path}
  - send: {call: NodePublishVolume, volume: data, omit: volume_capability}
  - send: {call: NodeUnpublishVolume, volume: data, omit: volume_id}
  - send: {call: NodeUnpublishVolume, volume: data, omit: target_path}
  - expect: {job: web, sees: data}
  - stop: web
---
name: A publish without its staging path is refused
system: csi
tags: [codes]
volumes: [data]
steps:
  - fail: {call: NodePublishVolume, code: UNAVAILABLE}
  - run: {job: web, volume: data}
  - expect: {call: NodeStageVolume, code: OK}
  - send: {call: NodePublishVolume, volume: data, omit: staging_path}
  - stop: web
---
name: A volume in use is not deleted
about: >
  Only a driver that attaches can be sure that a volume is in use, so others skip this.
system: csi
tags: [codes]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - expect: {volume: data, attached: [n1]}
  - send: {call: DeleteVolume, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A deleted volume is not attached
system: csi
tags: [codes]
volumes: [data]
steps:
  - delete: data
  - send: {call: ControllerPublishVolume, volume: data}
---
name: A deleted volume is not staged
system: csi
tags: [codes]
plugin: {attach: false}
volumes: [data]
steps:
  - delete: data
  - send: {call: NodeStageVolume, volume: data}
---
name: A volume is not attached to a node that does not exist
system: csi
tags: [codes]
volumes: [data]
steps:
  - send: {call: ControllerPublishVolume, volume: data, node_id: no-such-node}
  - expect: {volume: data, attached: []}
---
name: A single-node volume is not attached to a second node
system: csi
tags: [codes]
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: web, volume: data, node: n1}
  - send: {call: ControllerPublishVolume, volume: data, node: n2}
  - send: {call: ControllerUnpublishVolume, volume: data, node: n2}
  - stop: web
---
name: A small volume is not passed off as a large one
system: csi
tags: [codes]
steps:
  - create: {id: data, capacity: 1GiB}
  - send: {call: CreateVolume, volume: data, capacity: 2GiB}
  - delete: data
---
name: A driver that does not attach says so
system: csi
tags: [codes]
plugin: {attach: false}
volumes: [data]
steps:
  - send: {call: ControllerPublishVolume, volume: data}
