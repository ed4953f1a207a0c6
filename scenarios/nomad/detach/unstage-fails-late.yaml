name: An unstage that unmounts and then reports an error
about: >
  The next job must not take the volume for staged, as Kubernetes did. Nomad asks the kernel each
  time, and so stages again.
links: [https://github.com/kubernetes/kubernetes/issues/100182]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: NodeUnstageVolume, code: DEADLINE_EXCEEDED, effect: true}
  - stop: {job: a}
  - run: {job: b, volume: data}
  - expect: {job: b, state: running, sees: data}
  - expect: {call: NodeStageVolume, count: 2}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.2.0 || >=1.2.5 <1.3.0", breaks: expect, step: 5,
     then: [mount-unattached], sometimes: true,
     symptom: "A job keeps its claim until a retry of its unmount succeeds",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/12457"}
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: expect, step: 5,
     then: [stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
