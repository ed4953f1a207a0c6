name: A volume that cannot be unstaged stays attached
about: >
  The client releases its claim after one failed unmount, and only then retries in the background.
  The server detaches a volume that is still staged.
links: [https://github.com/hashicorp/nomad/pull/12457]
tags: [explored]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - fail: {call: NodeUnstageVolume, times: always}
  - stop: {job: a}
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    step: 3
    then: []
    symptom: When an unstage keeps failing, the disk is detached while staged
  # What other bugs do to it on older releases:
  - {versions: "<1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 4,
     then: [leaked-attachment, stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
