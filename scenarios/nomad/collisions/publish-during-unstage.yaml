name: A job starts while its volume is being unstaged
about: >
  Before 1.11.0 nothing keeps a mount from overlapping an unmount. The new job finds the staging
  path still mounted and publishes from it, and the unstage then goes through beneath it.
links: [https://github.com/hashicorp/nomad/issues/20424]
versions: [1.9.7, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - hold: {call: NodeUnstageVolume}
  - stop: {job: a}
  # The new claim wakes the watcher, which would unmount for the old job too.
  - hold: {call: NodeUnpublishVolume, optional: true}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - heal:
  - expect: {job: b, state: running, sees: data}
  - expect: {call: NodeStageVolume, count: 2}
known_bugs:
  - versions: "<1.8.18 || >=1.9.0 <1.10.6"
    breaks: overlapping-calls
    then: [unstage-while-published, expect]
    link: https://github.com/hashicorp/nomad/pull/26832
    symptom: A volume is unstaged beneath a job that is just starting
  # What other bugs do to it on older releases:
  - {versions: "<1.1.11 || >=1.2.0 <1.2.5", breaks: detach-while-mounted, step: 6, then: [],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
