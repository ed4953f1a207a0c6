name: A failed detach keeps the claim, and is retried until it works
about: >
  Each attempt writes a checkpoint, and each write wakes the watcher. Before 1.10.0 nothing slows
  that loop, so the storage provider gets hundreds of calls a second.
links: [https://github.com/hashicorp/nomad/pull/14675]
versions: [1.9.7, 1.11.3]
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
  - versions: ">=1.3.6 <1.8.12 || >=1.9.0 <1.9.8"
    breaks: retry-storm
    then: []
    link: https://github.com/hashicorp/nomad/pull/25428
    symptom: A failing detach is retried hundreds of times a second
