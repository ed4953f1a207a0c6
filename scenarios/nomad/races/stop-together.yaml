name: Allocations that share a volume stop together
about: >
  Each unmounts and then releases its claim by itself. The server passes over users that it has told
  to stop, so the first release detaches the disk while the others are still unmounting. No fault is
  needed. Before 1.11.0 the watcher also unmounts for those whose tasks have yet to exit.
links: [https://github.com/hashicorp/nomad/pull/26831]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data, access_modes: [multi-node-multi-writer]}]
steps:
  - run: {job: a, volume: data, count: 4, access_mode: multi-node-multi-writer}
  - stop: a
allow: [overlapping-calls]
known_bugs:
  - breaks: detach-while-mounted
    sometimes: true
    then: []
    symptom: A shared disk is detached while one of its users is still stopping
  - versions: ">=0.12.2 <1.8.18 || >=1.9.0 <1.10.6"
    breaks: unpublish-while-running
    step: 2
    sometimes: true
    then: []
    symptom: When allocations stop together, one is unmounted before its task has exited
  # What other bugs do to it on older releases:
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 2,
     then: [], sometimes: true,
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
