name: Two volumes that are reaped together share one batch
about: >
  From 0.11.2 to 0.12.1 the watcher wrote its checkpoints in batches. The watcher sleeps until GC's
  empty claim wakes it, and a leader that steps down takes its queue with it. With the detach
  failing, both claims stop at node-detached in one write. Model only: these releases cannot be
  installed, and no binary shows these counters.
links: [https://github.com/hashicorp/nomad/pull/7794, https://github.com/hashicorp/nomad/pull/8579]
tags: [model-only]
versions: [0.11.2, 0.12.1]
requires: ">=0.11.2 <0.12.2"
volumes: [{id: one}, {id: two}]
fixture: ../../../fixtures/stopped-allocs.yaml
steps:
  - fail: {call: ControllerUnpublishVolume, times: always}
  - parallel: [gc, {wait: 100ms}, failover]
  - wait: 1s
  - expect: {metric: claim_batches, count: 0}
  - gc:
  - wait: 1s
  - expect: {volume: one, claims: {a: node-detached}}
  - expect: {volume: two, claims: {b: node-detached}}
  - expect: {metric: claim_batches, count: 1}
  - expect: {metric: claim_updates, count: 2}
  - heal:
  - gc:
