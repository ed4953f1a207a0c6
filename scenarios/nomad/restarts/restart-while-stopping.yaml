name: A client restarts while a task is shutting down
about: >
  An allocation that was already told to stop skips pre-run, so its post-run knows of no volume.
  Mounts and claim stay until something else wakes the watcher, which can take five minutes.
links: [https://github.com/hashicorp/nomad/pull/17840]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data, stop_delay: 4s}
  - stop: {job: db}
  - restart: {node: n1}
  - expect: {job: db, state: stopped, within: 10s}
  - expect: {node: n1, mounts: {}}
  - gc:
known_bugs:
  - breaks: expect
    step: 5
    then: []
    symptom: A client that restarts while a task is stopping leaves its mounts and claim
    impact: outage
  # What other bugs do to it on older releases:
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 7,
     then: [leaked-attachment],
     symptom: "The claims of vanished allocations are dropped, and their mounts stay"}
