# Forms that people write, all of which the loader and the schema must accept.
x-shared: &shared {volume: data, access_mode: Multi_Node_Multi_Writer}
format: "1"
name: 2024
tags: one
system: Nomad
versions: v1.10
nodes: n1
plugin:
switches: {ns_staging: "no"}
volumes: data
allow: stuck-claim
known_bugs: {breaks: WRONG-VOLUME, then: expect, versions: ">= 1.6, < 1.8 || 1.9.0"}
grace: 1m 30s
steps:
  - run: {<<: *shared, job: web, count: "2", read_only: Yes, mount_flags: noatime}
  - write: {job: web, file: 7, data: 010, errno: erofs}
  - write: {job: web, file: f, data: }
  - fail: {call: nodestagevolume, code: NotFound, times: Always, optional: on}
  - hold: NodeUnstageVolume
  - release
  - break: {volume: data, hang: True, ops: all}
  - heal: {}
  - power_off: {until: off}
  - power_on
  - restart: n1
  - plugin: replace
  - gc
  - gc:
  - wait: 0
  - expand: {volume: data, capacity: 1.5 gib}
  - expand: {volume: data, namespace: default, capacity: 2Gi}
  - expect: {volume: data, claims: web, attached: n1, capacity: 4096}
  - expect: {mounts: }
  - expect: {order: [NodeStageVolume, NodePublishVolume]}
  - stop: web
