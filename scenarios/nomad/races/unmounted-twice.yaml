name: Jobs on two volumes stop together, and each is unmounted once
about: >
  The first release is a write, which wakes the watcher of every volume. That takes the other job
  for finished, since it was told to stop, and has its node unmount while the client is doing so.
links: [https://github.com/hashicorp/nomad/pull/26831]
tags: [race]
versions: [1.9.7, 1.11.3]
requires: ">=1.2.5"  # Before that, only the server unmounts.
volumes: [one, two]
steps:
  - run: {job: a, volume: one}
  - run: {job: b, volume: two}
  - parallel: [{stop: a}, {stop: b}]
known_bugs:
  - versions: "<1.8.18 || >=1.9.0 <1.10.6"
    breaks: overlapping-calls
    step: 3
    sometimes: true
    then: []
    symptom: When jobs stop together, client and server unmount the same volume at once
  - versions: "<1.8.18 || >=1.9.0 <1.10.6"
    breaks: unpublish-while-running
    step: 3
    sometimes: true
    then: [detach-while-mounted]
    symptom: When allocations stop together, one is unmounted before its task has exited
