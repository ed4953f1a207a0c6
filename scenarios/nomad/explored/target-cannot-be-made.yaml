name: A job whose target directory cannot be made gives its volume back in order
about: >
  The volume is staged before the per-alloc directory turns out to be unwritable. The unmount
  stumbles over the same directory, so the stage stays while the claim is released and the volume
  detached.
links: [https://github.com/hashicorp/nomad/pull/12457]
tags: [explored]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - break: {path: per-alloc, errno: EIO}
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
known_bugs:
  - breaks: detach-while-mounted
    step: 2
    then: []
    symptom: When the target directory cannot be made, the disk is detached while staged
