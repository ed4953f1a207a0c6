name: An attach that cannot be done yet is retried
about: >
  A provider answers FAILED_PRECONDITION while the volume is still leaving another host. That is the
  one answer that Nomad retries; any other fails the job.
links: [https://github.com/hashicorp/nomad/pull/12113]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - fail: {call: ControllerPublishVolume, code: FAILED_PRECONDITION}
  - run: {job: a, volume: data}
  - expect: {job: a, state: running, within: 5s}
