name: A job whose publish fails does not start
about: The volume is already staged, but the task would still write to the node's own disk.
links: [https://github.com/kubernetes/kubernetes/issues/120853]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - fail: {call: NodePublishVolume}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: ">=0.12.2 <1.2.13 || >=1.3.0 <1.3.6", breaks: leaked-attachment, step: 4,
     then: [], sometimes: true,
     symptom: "The volume of a task that fails stays attached",
     impact: leak, link: "https://github.com/hashicorp/nomad/pull/14484"}
