name: A job that is updated while its plugin is away runs when that is back
about: >
  An allocation whose plugin is unhealthy cannot be updated in place, so the update calls for a canary,
  which cannot be placed. If the allocation then moves, neither it nor a canary is placed again, as the
  deployment waits for a promotion. No upstream report was found.
links: [https://github.com/hashicorp/nomad/issues/17332]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
plugin: {attach: false}
volumes: [data]
grace: 10s
steps:
  - run: {job: a, volume: data}
  - plugin: {action: stop}
  - run: {job: a, volume: data, canary: true}
  - stop: a.0
  - plugin: {action: start}
  - expect: {job: a, state: running, within: 5s}
known_bugs:
  - breaks: expect
    step: 6
    then: []
    symptom: A job with canaries that is updated while its plugin is unhealthy can be left with no allocation
    impact: outage
  # What other bugs do to it on older releases:
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 7,
     then: [stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
