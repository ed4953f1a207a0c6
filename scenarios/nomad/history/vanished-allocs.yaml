name: The claims of vanished allocations are released, each with its own mode
about: >
  The volume's current mode is not that of every claim, and GC's own claim has none. From 1.2.5 each
  vanished allocation gets a past claim with its claim's mode, and is unmounted at the right path.
  Before that its claim was just dropped. Model only: no binary can be started with such claims.
links: [https://github.com/hashicorp/nomad/pull/11890, https://github.com/hashicorp/nomad/pull/11931]
tags: [model-only]
versions: [1.2.4, 1.2.5, 1.11.3]
requires: ">=1.1.0"
nodes: [n1, n2, n3]
volumes: [{id: data}]
fixture: ../../../fixtures/vanished-allocs.yaml
steps:
  - gc:
  - expect: {volume: data, claims: {second: taken}}
  - expect:
      call: NodeUnpublishVolume
      target_path: per-alloc/<first>/data/rw-file-system-single-node-writer
      changed: true
  - expect:
      call: NodeUnpublishVolume
      target_path: per-alloc/<third>/data/rw-file-system-multi-node-multi-writer
      changed: true
  - expect: {volume: data, attached: [n2]}
  - expect: {job: second, state: running, sees: data}
known_bugs:
  - versions: "<1.1.11 || >=1.2.0 <1.2.5"
    breaks: expect
    step: 3
    then: [leaked-mount, leaked-attachment]
    symptom: The claims of vanished allocations are dropped, and their mounts stay
    impact: leak
    link: https://github.com/hashicorp/nomad/pull/11890
