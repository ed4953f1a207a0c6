name: An unpublish that works but reports a failure is still followed by the unstage
about: >
  The target is gone, yet the error ends the unmount before NodeUnstageVolume. When the immediate
  retry meets the same error, the volume is detached while it is staged.
links: [https://github.com/hashicorp/nomad/pull/12457]
tags: [explored]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - fail: {call: NodeUnpublishVolume, times: 2, effect: true}
  - stop: {job: a}
known_bugs:
  - breaks: detach-while-mounted
    step: 3
    then: []
    symptom: When an unpublish works but reports an error, the disk is detached while staged
