name: A job whose stage fails does not start
about: Otherwise its task would write to the node's own disk.
links: [https://github.com/kubernetes/kubernetes/issues/120853]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - fail: {call: NodeStageVolume}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
---
name: A job whose publish fails does not start
about: The same, with the volume already staged.
links: [https://github.com/kubernetes/kubernetes/issues/120853]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - fail: {call: NodePublishVolume}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
