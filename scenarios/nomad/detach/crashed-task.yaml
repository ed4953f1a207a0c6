name: The volume of a task that crashes is detached
about: >
  The release reaches the server before the news of the failure. Before 1.3.6 the allocation then
  counted as a remaining user of its own volume, which stayed attached.
links: [https://github.com/hashicorp/nomad/pull/14484]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - crash: {job: a}
  - expect: {job: a, state: failed}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: ">=0.12.2 <1.2.13 || >=1.3.0 <1.3.6", breaks: leaked-attachment, step: 4,
     then: [], sometimes: true,
     symptom: "The volume of a task that fails stays attached",
     impact: leak, link: "https://github.com/hashicorp/nomad/pull/14484"}
