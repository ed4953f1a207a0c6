name: Two users of one volume stop while the first one's unstage is slow
about: >
  The two have a staging path each. When the slow unstage ends, its release races the other's
  unmount, which has been waiting for it. Before 1.11.0 nothing waits, so the second's release comes
  during that unstage.
links: [https://github.com/hashicorp/nomad/pull/26832]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=1.1.0"
volumes: [data]
grace: 10s
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, read_only: true}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - hold: NodeUnstageVolume
  - stop: b
  - stop: a
  - release
allow: [double-staging, overlapping-calls]
known_bugs:
  - breaks: detach-while-mounted
    sometimes: true
    then: []
    symptom: A shared disk is detached while one of its users is still stopping
  # What other bugs do to it on older releases:
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 5, then: [],
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
