name: An unpublish that works but reports a failure is still followed by the unstage
about: >
  The target is gone, yet the error ends the unmount before NodeUnstageVolume. When the immediate
  retry meets the same error, the volume is detached while it is staged.
links: [https://github.com/hashicorp/nomad/pull/12457]
tags: [explored]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - fail: {call: NodeUnpublishVolume, times: 2, effect: true}
  - stop: {job: a}
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    step: 3
    then: []
    symptom: When an unpublish works but reports an error, the disk is detached while staged
  # What other bugs do to it on older releases:
  - {versions: "<1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 4,
     then: [leaked-attachment, stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
