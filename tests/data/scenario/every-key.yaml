name: Every key, as the writer would put it
about: |
  Two lines,
  with a "quote".
links: ['https://example.org/a']
tags: [one, two words]
system: open
versions: [1.10, 2.0.0-dev+ent]
requires: '>=1.6.0 <1.7.8 || 2.0.0'
switches: {first: false, second: true}
nodes:
  - {name: n1, version: 1.7.7, topology: {zone: a}}
  - n2
server: {version: 1.7.7}
plugin: {stage: false, create: false, expand: false, publish_readonly: false, lists_confirmed: true, strict: true, controllers: [n2]}
volumes:
  - {id: data, capacity: 2GiB, name: shown, external_id: pool/vol 1, access_modes: [single-node-writer, multi-node-reader-only], context: {k: v}, secrets: {token: "a\nb"}, files: {dir/f: 010, empty: ""}}
  - {id: data, namespace: prod, group: fast}
  - {id: raw}
  - {id: 'part[0]'}
  - {id: b-c, namespace: a}
  - {id: c, namespace: a-b, external_id: a-b-c}
fixture: fixture.yaml
steps:
  - run: {job: a, volume: data, as: first, access_mode: multi-node-multi-writer, read_only: true, mount_flags: [noatime], node: n1, count: 2, stop_delay: 1500ms, reschedule: true, batch: true}
  - run: {job: b, volumes: [{volume: data}, {volume: data, as: again, attachment_mode: block-device}, {volume: part, per_alloc: true}, {volume: 'group:fast', access_mode: multi-node-reader-only, read_only: true, mount_flags: [ro]}], prefer: n2}
  - run: {job: c, volume: prod/data, sub_path: a/b, global: true, refused: true, message: no room}
  - run: {job: d, volume: raw, attachment_mode: block-device}
  - run: {job: prod/d, volume: prod/data}
  - unmount: {path: per-alloc/<prod/d@2>/data, node: n1}
  - write: {job: a.1@2, file: dir/f, data: "null", errno: EROFS, sync: false}
  - write: {job: b, volume: again, data: é}
  - crash: {job: a.0}
  - exit: {job: a.1}
  - stop: {job: a, purge: true, refused: true, message: m}
  - register: {id: new, namespace: dev, capacity: 3GiB, name: n, external_id: e, access_modes: [single-node-writer], context: {k: v}, secrets: {s: t}, group: g, files: {f: x}}
  - register: {volume: dev/new, capacity: 1GiB, refused: true, message: m}
  - create: {id: made, namespace: dev, capacity: 3GiB, node: n2, name: n, external_id: e2, access_modes: [single-node-writer], context: {k: v}, secrets: {s: t}, group: g, files: {f: x}}
  - create: {id: made, namespace: dev, refused: true, message: m}
  - update: {volume: dev/new, capacity: 1GiB, name: m, external_id: f, access_modes: all, context: {k: v}, secrets: {}, group: h, refused: true, message: m}
  - expand: {volume: data, capacity: 2GiB, context: {}, secrets: {}, refused: true, message: m}
  - detach: {volume: data, node: n2, refused: true, message: m}
  - deregister: {volume: data, force: true, refused: true, message: m}
  - delete: {volume: data, force: true, refused: true, message: m}
  - destroy: {volume: raw, refused: <1.8.0, message: m}
  - profile: {name: ssd, exists: false}
  - restart: {node: n1, until: agent}
  - upgrade: {node: n1, to: 1.9.7, until: agent}
  - power_off: {node: n1, until: off}
  - power_on: {node: n1, until: agent}
  - reboot: {node: n1, until: agent}
  - drain: {node: n1, force: true, ignore_system: true, refused: true, message: m}
  - drain: {node: n1, deadline: 5m}
  - drain: {node: n1, enable: false}
  - out_of_service: {node: n1, enable: false}
  - stop: {job: b, force: true}
  - eligible: {node: n1, enable: false}
  - partition: {node: n1, until: cut}
  - lose: {volume: data}
  - plugin: {node: n1, action: replace, part: node, mounts: die}
  - upgrade: {server: true}
  - failover: {down: 1m}
  - gc
  - wait: 0s
  - fail: {call: NodeStageVolume, volume: data, node: n1, job: a, skip: 1, code: ABORTED, message: busy, times: always, effect: true, optional: true, keep: true}
  - hold: {call: Probe, volume: data, node: n1, job: a, skip: 1, times: always, effect: true, optional: true, keep: true}
  - release: {call: Probe, volume: data, node: n1, job: a, skip: 1, effect: true}
  - break: {volume: data, errno: ESTALE, ops: [read, list], skip: 2, times: 3, keep: true}
  - break: {path: '<staging:prod/data>/x', node: n1, hang: true}
  - break: {volume: data, delay: 250ms, until: unstaged}
  - busy: {job: b, volume: data, keep: true}
  - busy: {path: per-alloc/<a.1>/data, node: n1}
  - unmount: {path: a/b, node: n1}
  - remove_path: {path: a/b, node: n2}
  - heal: {call: NodeStageVolume, volume: data, node: n1, job: a}
  - heal: {path: a}
  - parallel:
      - parallel:
          - gc
      - stop: {job: old}
      - heal
  - expect: {job: b, volume: fast, state: running, node: n2, sees: prod/data, file: f, data: "", within: 5s}
  - expect: {job: d, errno: EIO}
  - expect: {node: n1, mounts: {a/<b>: data}, path: a, exists: false, within: 1s}
  - expect: {volume: data, claims: [a.0, b], attached: [], exists: true, capacity: 1GiB, availability: none, publish: {n1: pending-publish}, state: NODE_READY, resource: {type: raw, id: e, profile: none, size: 0B}, within: 1s}
  - expect: {volume: data, claims: {a: node-detached}}
  - expect: {call: NodePublishVolume, volume: data, node: n1, job: a, skip: 1, staging_path: s, target_path: t, code: OK, changed: false, since: 2, request: {readonly: true, secrets: ""}, min: 0, max: 2, within: 1s}
  - expect: {call: Probe, count: 0}
  - expect: {order: [{call: CreateVolume}, {call: NodePublishVolume, volume: data, node: n1, job: a, skip: 1, staging_path: s, target_path: t, code: NOT_FOUND, changed: true, since: 2, request: {name: x}}], within: 1s}
  - expect: {metric: ticks, min: 1, max: 2, within: 1s}
  - expect: {metric: ticks, count: 3}
allow: [{rule: stuck-claim, volume: data, step: 2}]
known_bugs:
  - {versions: <1.8.0, breaks: expect, step: 3, then: [leaked-mount, expect], link: here}
  - {breaks: wrong-volume, then: [], sometimes: true, symptom: It goes wrong, impact: minor, upgrade_from: <1.8.0, workaround: other.yaml}
grace: 2m
