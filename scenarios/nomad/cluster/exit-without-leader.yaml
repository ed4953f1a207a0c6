name: A batch job that ends while there is no leader lets go of its volume
about: >
  The client sends each release once. The server then hears that the allocation is complete, but that
  is no write to the volume, so the watcher sleeps on.
links: [https://github.com/hashicorp/nomad/issues/13416]
versions: [1.7.7, 1.11.3]
volumes: [data]
steps:
  - run: {job: dump, volume: data, batch: true}
  - parallel:
      - failover: {down: 15s}
      - exit: dump
  - expect: {job: dump, state: complete, within: 10s}
  - expect: {volume: data, claims: [], attached: [], within: 10s}
grace: 5s
known_bugs:
  - breaks: expect
    step: 4
    then: [leaked-attachment, stuck-claim]
    symptom: A job that ends during an election keeps its claim and its attachment
    impact: outage
