name: An attach that fails leaves no claim
about: >
  The claim is stored before the attach, so the failed allocation must give it back. Before 1.5.7 it
  did not, and the volume refused every writer while it was attached nowhere.
links: [https://github.com/hashicorp/nomad/issues/15415]
versions: [1.5.6, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - fail: {call: ControllerPublishVolume}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
  - run: {job: b, volume: data}
  - expect: {job: b, state: running}
known_bugs:
  - versions: ">=1.1.13 <1.2.0 || >=1.2.7 <1.4.11 || >=1.5.0 <1.5.7"
    breaks: expect
    step: 5
    then: [stuck-claim]
    symptom: A failed attach keeps its claim, so no other writer can have the volume
    impact: outage
    link: https://github.com/hashicorp/nomad/issues/15415
