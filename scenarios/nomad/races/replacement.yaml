name: The replacement of a stopped allocation is mounted on an attached volume
about: >
  The replacement goes to the same node, and claims as soon as the old task has exited. The old
  allocation's detach was decided before that claim, and can be sent after its attach. Before 1.11.0
  the two also mount and unmount at once.
links: [https://github.com/hashicorp/nomad/issues/24130]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
nodes: [n1, n2]
volumes: [{id: data, access_modes: [multi-node-multi-writer]}]
grace: 10s
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - stop: a.0
allow: [overlapping-calls]
known_bugs:
  - breaks: mount-unattached
    sometimes: true
    then: [dead-mount]
    symptom: The detach of a stopped allocation undoes the attach of its replacement
  - breaks: detach-while-mounted
    sometimes: true
    then: [dead-mount]
    symptom: The detach of a stopped allocation undoes the attach of its replacement
  - versions: "<1.8.18 || >=1.9.0 <1.10.6"
    breaks: unstage-while-published
    sometimes: true
    then: []
    symptom: A volume is unstaged beneath a job that is just starting
    link: https://github.com/hashicorp/nomad/pull/26832
  - versions: "<1.8.18 || >=1.9.0 <1.10.6"
    breaks: wrong-volume
    sometimes: true
    then: [publish-unstaged]
    symptom: A job that starts as another stops gets an empty directory of the node
    link: https://github.com/hashicorp/nomad/pull/26832
  # What other bugs do to it on older releases:
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 2,
     then: [], sometimes: true,
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
