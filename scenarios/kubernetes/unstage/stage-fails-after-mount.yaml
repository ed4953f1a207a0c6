name: A stage that mounts and then reports an error is undone before the detach
about: >
  Kubelet takes a final error, such as INTERNAL, to mean that nothing was mounted, and never unstages.
  No upstream report was found. The link is to the same fault after a timeout.
links: [https://github.com/kubernetes/kubernetes/issues/82190]
tags: [explored]
system: kubernetes
versions: [1.34.3]
grace: 10s
volumes: [data]
steps:
  - fail: {call: NodeStageVolume, times: always, effect: true}
  - run: {job: web, volume: data}
  - stop: web
known_bugs:
  - breaks: detach-while-mounted
    then: [leaked-mount]
    symptom: A stage that fails after it has mounted is never undone, and the disk is detached
