name: A job is unmounted at the path of its own mode
about: >
  A volume keeps the mode of its first claim. Before 1.2.5 the server built the path to unmount from
  that, so a job with another mode left its mounts behind. Every release stages the volume once for
  each mode, which CSI forbids.
links: [https://github.com/hashicorp/nomad/issues/11921, https://github.com/hashicorp/nomad/issues/10927]
versions: [1.2.4, 1.11.3]
requires: ">=1.1.0"
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - run: {job: b, volume: data, access_mode: multi-node-single-writer}
  - stop: {job: b}
  - stop: {job: a}
known_bugs:
  - breaks: double-staging
    step: 2
    then: []
    symptom: A volume is staged once for each access mode that its jobs ask for
  - versions: "<1.1.11 || >=1.2.0 <1.2.5"
    breaks: detach-while-mounted
    then: [leaked-mount]
    symptom: A job with a second access mode is never unmounted, and its disk is detached
  # What other bugs do to it on older releases:
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 4,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 3, then: [],
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
