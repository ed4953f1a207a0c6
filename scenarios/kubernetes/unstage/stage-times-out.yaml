name: A stage that timed out is undone when its pod is deleted
about: >
  The plugin mounts, but kubelet sees only a timeout. It cannot know whether the volume is staged,
  so it has to unstage.
links: [https://github.com/kubernetes/kubernetes/issues/82190]
system: kubernetes
versions: [1.20.3, 1.34.3]
volumes: [data]
steps:
  - fail: {call: NodeStageVolume, code: DEADLINE_EXCEEDED, effect: true, times: always}
  - run: {job: web, volume: data}
  - stop: web
  - expect: {call: NodeUnstageVolume, within: 2m}
