name: A batch job that ends while there is no leader lets go of its volume
about: >
  The client sends each release once. The server then hears that the allocation is complete, but that
  is no write to the volume, so the watcher sleeps on.
links: [https://github.com/hashicorp/nomad/issues/13416]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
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
  # What other bugs do to it on older releases:
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 5,
     then: [],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
