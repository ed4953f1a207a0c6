name: A job whose stage fails does not start
about: Otherwise its task would write to the node's own disk.
links: [https://github.com/kubernetes/kubernetes/issues/120853]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - fail: {call: NodeStageVolume}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: ">=0.12.2 <1.2.13 || >=1.3.0 <1.3.6", breaks: leaked-attachment, step: 4,
     then: [], sometimes: true,
     symptom: "The volume of a task that fails stays attached",
     impact: leak, link: "https://github.com/hashicorp/nomad/pull/14484"}
