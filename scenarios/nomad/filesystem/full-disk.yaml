name: A job that cannot make its target directory leaves nothing behind
about: >
  The node's disk fills up between staging and publishing. The job fails, and its clean-up must
  still unstage and detach the volume.
links: [https://github.com/hashicorp/nomad/pull/20550]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - break: {path: per-alloc, errno: ENOSPC, ops: [mkdir]}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
  - expect: {call: NodePublishVolume, count: 0}
  - expect: {node: n1, mounts: {}}
  - expect: {volume: data, claims: [], attached: []}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: "<1.2.13 || >=1.3.0 <1.3.6", breaks: expect, step: 6,
     then: [leaked-attachment], sometimes: true,
     symptom: "The volume of a task that fails stays attached",
     impact: leak, link: "https://github.com/hashicorp/nomad/pull/14484"}
