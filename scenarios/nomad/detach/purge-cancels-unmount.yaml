name: An unmount that fails once after a purge is finished
about: >
  A purged allocation is collected as soon as its claim is released, and that cancels the retry of its
  unmount, even in the middle of a call. The second NodeUnpublishVolume does its work, but no
  NodeUnstageVolume follows. The hold stands for a plugin that is slower than the release.
links: [https://github.com/hashicorp/nomad/pull/25472]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
plugin: {attach: false}
volumes: [data]
grace: 5s
steps:
  - run: {job: a, volume: data}
  - fail: NodeUnpublishVolume
  - hold: {call: NodeUnpublishVolume, skip: 1, effect: true, optional: true}
  - stop: {job: a, purge: true}
  - heal
known_bugs:
  - versions: ">=1.8.12 <1.9.0 || >=1.9.8"
    breaks: leaked-mount
    then: []
    symptom: A purge cancels the retry of a failed unmount, so the volume stays staged
  # What other bugs do to it on older releases:
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 6,
     then: [stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
