name: A failed allocation keeps its place when only its job's node changes
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: a, volume: data, node: n1}
  - crash: a
  - run: {job: a, volume: data, node: n2}
  - expect: {call: NodePublishVolume, count: 1}
  - stop: a
---
name: A batch job that has failed runs again after any change
volumes: [data]
steps:
  - run: {job: a, volume: data, batch: true}
  - crash: a
  - run: {job: a, volume: data, batch: true, node: n1}
  - expect: {job: a@2, state: running}
---
name: Any update moves an allocation whose node has lost its plugin
nodes: [n1, n2]
plugin: {attach: false}
volumes: [data]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - plugin: {node: n1, action: stop}
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, reschedule: true}
  - expect: {job: a@2, node: n2}
  - plugin: {node: n1, action: start}
---
name: A reschedule avoids every node on which the allocation has failed
nodes: [n1, n2, n3]
volumes: [data]
steps:
  - run: {job: a, volume: data, reschedule: true}
  - crash: a
  - expect: {job: a@2, state: running, node: n2, within: 10s}
  - crash: a
  - expect: {job: a@3, state: running, node: n3, within: 10s}
---
name: A canary that fails is rescheduled
plugin: {attach: false}
volumes: [data]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, reschedule: true}
  - fail: NodePublishVolume
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, reschedule: true,
          canary: true, stop_delay: 1s}
  - expect: {job: a@2, state: failed}
  - expect: {job: a@3, state: running, within: 15s}
---
name: An update of a system job reaches every node at once
nodes: [n1, n2, n3]
plugin: {attach: false}
volumes: [data]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, global: true}
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, global: true, node: n1}
  - expect: {job: a, state: running, node: n1}
  - expect: {call: NodeUnstageVolume, node: n2}
  - expect: {call: NodeUnstageVolume, node: n3}
