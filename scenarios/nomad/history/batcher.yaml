name: Two volumes that are reaped together share one batch
about: >
  From 0.11.2 to 0.12.1 the watcher wrote its checkpoints in batches, one every 250 ms. It sleeps
  until some volume is written to. With the detach failing, both claims stop at node-detached in one
  write. Model only: these releases cannot be installed, and no binary shows these counters.
links: [https://github.com/hashicorp/nomad/pull/7794, https://github.com/hashicorp/nomad/pull/8579]
tags: [model-only]
versions: [0.11.2, 0.12.1]
requires: ">=0.11.2 <0.12.2"
volumes: [one, two, spare]
fixture: ../../../fixtures/stopped-allocs.yaml
steps:
  - fail: {call: ControllerUnpublishVolume, times: always}
  - expect: {volume: one, claims: {a: taken}}
  # Both leave the node just after a tick.
  - hold: {call: NodeUnstageVolume, times: 2, effect: true}
  - parallel: [{deregister: spare}, {wait: 2s}, release]
  - wait: 1s
  - expect: {volume: one, claims: {a: node-detached}}
  - expect: {volume: two, claims: {b: node-detached}}
  - expect: {metric: claim_batches, count: 1}
  - expect: {metric: claim_updates, count: 2}
  - heal:
  - gc:
