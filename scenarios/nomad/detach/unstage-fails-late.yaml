name: An unstage that unmounts and then reports an error
about: >
  The next job must not take the volume for staged, as Kubernetes did. Nomad asks the kernel each
  time, and so stages again.
links: [https://github.com/kubernetes/kubernetes/issues/100182]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: NodeUnstageVolume, code: DEADLINE_EXCEEDED, effect: true}
  - stop: {job: a}
  - run: {job: b, volume: data}
  - expect: {job: b, state: running, sees: data}
  - expect: {call: NodeStageVolume, count: 2}
