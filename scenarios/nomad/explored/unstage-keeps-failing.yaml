name: A volume that cannot be unstaged stays attached
about: >
  The client releases its claim after one failed unmount, and only then retries in the background.
  The server detaches a volume that is still staged.
links: [https://github.com/hashicorp/nomad/pull/12457]
tags: [explored]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - fail: {call: NodeUnstageVolume, times: always}
  - stop: {job: a}
known_bugs:
  - breaks: detach-while-mounted
    step: 3
    then: []
    symptom: When an unstage keeps failing, the disk is detached while staged
