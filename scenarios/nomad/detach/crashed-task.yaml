name: The volume of a task that crashes is detached
about: >
  The release reaches the server before the news of the failure. Before 1.3.6 the allocation then
  counted as a remaining user of its own volume, which stayed attached.
links: [https://github.com/hashicorp/nomad/pull/14484]
versions: [1.3.5, 1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - crash: {job: a}
  - expect: {job: a, state: failed}
known_bugs:
  - {versions: ">=0.12.2 <1.3.6", breaks: leaked-attachment, then: []}
