name: A job that fails on a dead mount leaves its neighbour's stage alone
about: >
  Replacing the plugin empties the usage tracker. The second job fails on the dead staging mount,
  and its clean-up finds no other user, so it unstages the path that the first job is still
  published from.
links: [https://github.com/hashicorp/nomad/issues/27666]
tags: [explored]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - plugin: {action: replace, mounts: die}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
known_bugs:
  - breaks: unstage-while-published
    step: 3
    then: [dead-mount]
    symptom: A job that fails on a dead mount unstages the volume beneath its neighbour
