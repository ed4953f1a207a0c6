name: Several volumes, count, per_alloc, block and mount flags
requires: ">=1.11.0" # Before that, two allocations race to stage a shared volume.
volumes: [logs, raw, "shard[0]", "shard[1]"]
steps:
  - run:
      job: web
      count: 2
      mount_flags: [noatime]
      volumes:
        - {volume: logs, access_mode: multi-node-multi-writer}
        - {volume: shard, per_alloc: true}
  - expect: {job: web, state: running}
  - expect: {volume: "shard[1]", claims: [web.1]}
  - expect: {call: NodePublishVolume, count: 4, request: {volume_capability.mount.mount_flags: noatime}}
  - run: {job: db, volume: raw, attachment_mode: block-device}
  - write: {job: db, data: sector}
  - expect: {job: db, data: sector}
  # A purge while the task runs races the watcher.
  - stop: db
  - stop: {job: db, purge: true}
  - gc:
  - expect: {job: db, state: stopped}
---
name: Updates, canaries and a slow stop
volumes: [data]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - expect: {call: NodePublishVolume, count: 1}
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, stop_delay: 4s, canary: true}
  - expect: {job: a@1, state: stopped}
  - expect: {job: a@2, state: running}
  - expect: {call: NodeUnstageVolume, count: 0}
  - stop: {job: a}
  - expect: {job: a, state: stopping, sees: data}
  - expect: {job: a, state: stopped, within: 10s}
---
name: An allocation that is stopped alone is replaced
plugin: {attach: false} # Or the old detach races the new attach.
volumes: ["shard[0]", "shard[1]"]
steps:
  - run: {job: a, volume: shard, per_alloc: true, count: 2}
  - stop: a.1
  - expect: {job: a.0@1, state: running}
  - expect: {job: a.1@1, state: stopped}
  - expect: {job: a.1@2, state: running, within: 20s}
---
name: A crash is final unless the job is rescheduled
nodes: [n1, n2]
volumes: [one, two]
steps:
  - run: {job: a, volume: one}
  - run: {job: b, volume: two, prefer: n2, reschedule: true}
  - expect: {volume: two, attached: [n2]}
  - crash: {job: a}
  - crash: {job: b}
  - expect: {job: b@2, state: running, within: 20s}
  - expect: {volume: two, attached: [n1]}
  - expect: {job: a, state: failed}
---
name: A failed stage fails its allocation before the step ends
volumes: [data]
steps:
  - fail: {call: NodeStageVolume}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
---
name: A second writer starts once the first has gone
plugin: {attach: false} # Or the old detach races the new attach.
volumes: [data]
steps:
  - run: {job: a, volume: data}
  - run: {job: b, volume: data}
  - expect: {job: b, state: pending}
  - stop: {job: a}
  # If the unmount is slow, b is looked at too early; see scenarios/nomad/races/next-writer.yaml.
  - run: {job: b, volume: data}
  - expect: {job: b, state: running}
---
name: Names that Nomad would interpolate or split stay text
allow: [invalid-request] # CSI permits no such key for a secret.
nodes: ['${node.datacenter}']
volumes: [{id: '${meta.x}%41?é', external_id: '"quoted"', secrets: {'${a}': '"${b}"'}}]
steps:
  - run: {job: '${NOMAD_JOB_NAME}', volume: '${meta.x}%41?é', node: '${node.datacenter}', mount_flags: ['${x}']}
  - expect: {call: NodeStageVolume, request: {volume_capability.mount.mount_flags: '${x}'}}
  - stop: {job: '${NOMAD_JOB_NAME}'}
  - deregister: {volume: '${meta.x}%41?é'}
known_bugs: [{breaks: dropped-context, step: 3, then: []}] # A detach gets no secrets.
