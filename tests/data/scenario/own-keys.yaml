name: The keys that Nomad brings
system: nomad
volumes: [{id: data, fs_type: xfs, mount_flags: [ro], parameters: {a: b}, topology: [{zone: a}]}]
steps:
  - run: {job: a, volume: data, canary: true, restarts: 2, disconnect: {lost_after: 1m, replace: false}}
  - run: {job: b, volumes: [], disconnect: {stop_after: 5s}}
  - update: {volume: data, mount_flags: []}
---
name: The keys that Swarm brings
system: swarm
volumes:
  - {id: data, scope: multi, sharing: all, availability: pause, topology: [{zone: a}, {zone: b}]}
  - {id: plain}
steps:
  - create: {id: made, scope: multi, sharing: onewriter, availability: drain, topology: []}
  - update: {volume: data, scope: single, topology: [{a: b}], refused: true}
  - update: {volume: data, availability: active}
  - update: {volume: data, availability: pause}
---
name: The keys that Mesos brings
system: mesos
volumes: [{id: raw, profile: ssd, disk: block, preprovisioned: true}]
steps:
  - run: {job: a, volume: raw, persistent: true}
  - expect: {job: a, errno: EIO}
  - create: {id: made, profile: p, disk: block}
  - update: {volume: made, profile: default, disk: mount}
---
name: The keys that Kubernetes brings
system: kubernetes
volumes: [{id: data, access_mode: multi-node-multi-writer}]
steps:
  - run: {job: a, volume: data}
---
name: The keys that CSI brings
system: csi
volumes: [{id: data}]
steps:
  - send: {call: NodePublishVolume, volume: data, node: n1, staging_path: s, target_path: t, access_mode: single-node-reader-only, readonly: false, mount_flags: [noexec], omit: [volume_id, target_path]}
  - send: {call: ControllerPublishVolume, volume: data, node: n1, node_id: other}
  - send: {call: CreateVolume, volume: data, node: n1, capacity: 2GiB}
  - plugin: {node: n1, action: replace, upgrade: true}
  - break: {state: true, node: n1, errno: EIO, optional: true}
