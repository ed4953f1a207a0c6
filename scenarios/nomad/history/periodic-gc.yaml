name: Periodic claim GC releases what nothing else does
about: >
  Claims that nothing writes to wait for the claim GC that runs every five minutes. Before 1.9.2 its
  first run spared volumes that young. Model only: no binary can be started with such claims.
links: [https://github.com/hashicorp/nomad/pull/11890]
tags: [model-only]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"
volumes: [{id: one}, {id: two}]
fixture: ../../../fixtures/stopped-allocs.yaml
steps:
  - wait: 4m
  - expect: {volume: one, claims: {a: taken}}
  - expect: {volume: one, claims: [], attached: [], within: 2m}
  - wait: 5m
known_bugs:
  - versions: "<1.9.2"
    breaks: expect
    step: 3
    then: []
    symptom: The first periodic claim GC passes over the claims of stopped allocations
    impact: leak
