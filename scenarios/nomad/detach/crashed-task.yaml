name: The volume of a task that crashes is detached
about: >
  The release reaches the server before the news of the failure. Before 1.3.6 the allocation then
  counted as a remaining user of its own volume, which stayed attached.
links: [https://github.com/hashicorp/nomad/pull/14484]
versions: [1.11.3]
requires: ">=1.3.6"
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - crash: {job: a}
  - expect: {job: a, state: failed}
