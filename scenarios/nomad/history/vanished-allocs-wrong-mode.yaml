name: A vanished allocation is unmounted with the volume's mode
about: >
  The same claims as in vanished-allocs.yaml, with only half of the fix. The third allocation's path
  is built from the volume's current mode, so its mount stays. Model only: it turns a switch off.
links: [https://github.com/hashicorp/nomad/pull/11931]
tags: [model-only]
versions: [1.2.5]
requires: ">=1.2.5"
switches: {claim_mode_detach: false}
nodes: [n1, n2, n3]
volumes: [{id: data}]
fixture: ../../../fixtures/vanished-allocs.yaml
steps:
  - gc:
  - expect:
      call: NodeUnpublishVolume
      target_path: per-alloc/<third>/data/rw-file-system-single-node-writer
      changed: false
  - expect: {node: n1, mounts: {}}
known_bugs:
  - breaks: detach-while-mounted
    then: [wrong-path, leaked-mount]
    symptom: A vanished allocation is unmounted at the wrong path, and its disk detached
