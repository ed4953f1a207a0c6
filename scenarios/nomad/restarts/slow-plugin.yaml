name: A plugin that is slow to become healthy gets another chance
about: >
  A plugin has 30 seconds to answer its first probe. Before 1.9.7 one that did not was killed and
  never started again, so no job on that node could get its volume.
links: [https://github.com/hashicorp/nomad/issues/25293]
versions: [1.7.7, 1.9.7]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - fail: {call: Probe, times: always}
  - plugin: {node: n1, action: replace}
  - wait: 1s
  - heal:
  - run: {job: a, volume: data}
  - expect: {job: a, state: running, within: 35s}
known_bugs:
  - versions: ">=1.1.13 <1.2.0 || >=1.2.7 <1.7.19 || >=1.8.0 <1.8.11 || >=1.9.0 <1.9.7"
    breaks: expect
    step: 6
    then: []
    symptom: A plugin that misses its first 30 seconds is never started again
    impact: outage
    link: https://github.com/hashicorp/nomad/pull/25307
