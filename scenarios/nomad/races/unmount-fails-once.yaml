name: An unmount that fails once is retried before the detach
about: >
  The client starts its retry and releases its claim at the same moment. The retry has two calls to
  make, and the server two writes.
links: [https://github.com/hashicorp/nomad/pull/12457]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [data]
grace: 5s
steps:
  - run: {job: a, volume: data}
  - fail: NodeUnpublishVolume
  - stop: a
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    step: 3
    sometimes: true
    then: []
    symptom: After one failed unmount, the detach races the retry
  - versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5"
    breaks: leaked-mount
    then: [leaked-attachment, stuck-claim]
    symptom: After one failed unmount, the volume stays mounted and claimed
