name: A job that cannot make its target directory leaves nothing behind
about: >
  The node's disk fills up between staging and publishing. The job fails, and its clean-up must
  still unstage and detach the volume.
links: [https://github.com/hashicorp/nomad/pull/20550]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - break: {path: per-alloc, errno: ENOSPC, ops: [mkdir]}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
  - expect: {call: NodePublishVolume, count: 0}
  - expect: {node: n1, mounts: {}}
  - expect: {volume: data, claims: [], attached: []}
