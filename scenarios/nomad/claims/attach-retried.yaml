name: An attach that cannot be done yet is retried
about: >
  A provider answers FAILED_PRECONDITION while the volume is still leaving another host. That is the
  one answer that Nomad retries; any other fails the job.
links: [https://github.com/hashicorp/nomad/pull/12113]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - fail: {call: ControllerPublishVolume, code: FAILED_PRECONDITION}
  - run: {job: a, volume: data}
  - expect: {job: a, state: running, within: 5s}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: "<1.1.13 || >=1.2.0 <1.2.7", breaks: expect, step: 3, then: [],
     symptom: "A job fails if its volume cannot be claimed or attached at the first try",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/12113"}
