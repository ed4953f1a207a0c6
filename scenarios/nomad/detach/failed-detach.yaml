name: A failed detach keeps the claim, and is retried until it works
about: >
  Each attempt writes a checkpoint, and each write wakes the watcher. Before 1.10.0 nothing slows
  that loop, so the storage provider gets hundreds of calls a second.
links: [https://github.com/hashicorp/nomad/pull/14675]
versions: [1.9.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: ControllerUnpublishVolume, times: always}
  - stop: {job: a}
  - wait: 1s
  - expect: {volume: data, claims: {a: node-detached}, attached: [n1]}
  - heal:
  - expect: {volume: data, claims: [], attached: [], within: 5s}
known_bugs:
  - versions: ">=1.2.13 <1.3.0 || >=1.3.6 <1.8.12 || >=1.9.0 <1.9.8"
    breaks: retry-storm
    then: []
    symptom: A failing detach is retried hundreds of times a second
    link: https://github.com/hashicorp/nomad/pull/25428
  # What other bugs do to it on older releases:
  - {versions: "<1.2.13 || >=1.3.0 <1.3.6", breaks: expect, step: 7,
     then: [leaked-attachment, stuck-claim],
     symptom: "A detach that fails is not tried again for minutes",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/14675"}
