name: A job whose target directory cannot be made gives its volume back in order
about: >
  The volume is staged before the per-alloc directory turns out to be unwritable. The unmount
  stumbles over the same directory, so the stage stays while the claim is released and the volume
  detached.
links: [https://github.com/hashicorp/nomad/pull/12457]
tags: [explored]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - break: {path: per-alloc, errno: EIO}
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    step: 2
    then: []
    symptom: When the target directory cannot be made, the disk is detached while staged
  # What other bugs do to it on older releases:
  - {versions: "<1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 3,
     then: [leaked-attachment, stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
