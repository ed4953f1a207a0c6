name: Two jobs that start together stage their volume once
about: >
  Before 1.11.0 each job sends its own NodeStageVolume. A plugin that takes one call at a time
  refuses the second, and that job fails.
links: [https://github.com/hashicorp/nomad/issues/15197, https://github.com/ceph/ceph-csi/issues/3511]
versions: [1.9.7, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
plugin: {strict: true}
volumes: [{id: data}]
steps:
  - hold: {call: NodeStageVolume}
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - release: {call: NodeStageVolume}
  - expect: {job: a, state: running}
  - expect: {job: b, state: running}
known_bugs:
  - versions: "<1.8.18 || >=1.9.0 <1.10.6"
    breaks: overlapping-calls
    then: [expect]
    link: https://github.com/hashicorp/nomad/pull/26832
    symptom: Two jobs stage one volume at once, and a strict plugin fails the second
    workaround: ../workarounds/start-in-turn.yaml
  # What other bugs do to it on older releases:
  - {versions: "<1.1.11 || >=1.2.0 <1.2.5", breaks: stuck-claim, step: 7, then: [],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 7,
     then: [], sometimes: true,
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 4,
     then: [], sometimes: true,
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
