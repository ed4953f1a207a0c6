name: A volume staged before the upgrade is unstaged at its old path
about: >
  1.8.0 moved the staging path. A mount that an older client made must still be undone where it is,
  and the next job must use the new path. An early draft of the change got this wrong.
links: [https://github.com/hashicorp/nomad/pull/20532]
versions: [1.9.7, 1.11.3]
requires: ">=1.8.0"
nodes: [{name: n1, version: 1.7.7}]
volumes: [{id: data, namespace: prod}]
steps:
  - run: {job: old, volume: prod/data}
  - upgrade: {node: n1}
  - stop: {job: old}
  - expect:
      call: NodeUnstageVolume
      request: {staging_target_path: /local/csi/staging/data/rw-file-system-single-node-writer}
  - run: {job: new, volume: prod/data}
  - expect:
      node: n1
      mounts:
        staging/prod/data/rw-file-system-single-node-writer: prod/data
        per-alloc/<new>/data/rw-file-system-single-node-writer: prod/data
