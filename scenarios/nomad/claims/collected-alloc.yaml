name: A claim outlives its allocation's record
about: >
  The detach is still failing when the allocation is garbage collected. The claim must be released
  all the same, or no job can write to the volume again.
links: [https://github.com/hashicorp/nomad/issues/10927, https://github.com/hashicorp/nomad/issues/10052]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: ControllerUnpublishVolume, times: always}
  - stop: {job: a, purge: true}
  - gc:
  - heal:
  - expect: {volume: data, claims: [], attached: [], within: 5s}
  - run: {job: b, volume: data}
  - expect: {job: b, state: running}
allow: [retry-storm]
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: "<1.2.13 || >=1.3.0 <1.3.6", breaks: expect, step: 6, then: [stuck-claim],
     symptom: "A detach that fails is not tried again for minutes",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/14675"}
