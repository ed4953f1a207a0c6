name: Attaches go to the controller one at a time
about: >
  Many providers fail attaches to one host that overlap. Before 1.6.1 Nomad sent them all at once.
links: [https://github.com/hashicorp/nomad/issues/15415]
versions: [1.5.6, 1.6.3, 1.11.3]
volumes: [{id: one}, {id: two}]
steps:
  - hold: {call: ControllerPublishVolume, volume: one}
  - run: {job: a, volume: one}
  - run: {job: b, volume: two}
  - expect: {call: ControllerPublishVolume, volume: two, count: 0}
  - release: {call: ControllerPublishVolume}
  - expect: {job: b, state: running}
known_bugs:
  - versions: "<1.4.12 || >=1.5.0 <1.5.8 || 1.6.0"
    breaks: expect
    step: 4
    then: []
    link: https://github.com/hashicorp/nomad/pull/17996
    symptom: Attaches to one host overlap, which many providers refuse
    impact: outage
