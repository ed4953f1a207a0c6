name: An unpublish that reports success and unmounts nothing
about: >
  Nomad notices, because it cannot remove the target, and tries again. It does not wait for that
  before it has the volume detached.
links: [https://github.com/moosefs/moosefs-csi/issues/34]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: NodeUnpublishVolume, code: OK, times: 2}
  - stop: {job: a}
  - expect: {node: n1, mounts: {}, within: 5s}
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    then: []
    symptom: The disk is detached although the plugin left the target mounted
  # What other bugs do to it on older releases:
  - {versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.2.0 || >=1.2.5 <1.3.0", breaks: expect, step: 4,
     then: [], sometimes: true,
     symptom: "A job keeps its claim until a retry of its unmount succeeds",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/12457"}
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: expect, step: 4,
     then: [leaked-mount, leaked-attachment, stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
