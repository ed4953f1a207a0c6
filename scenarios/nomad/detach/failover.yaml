name: A new leader finishes a detach that the old one could not
about: >
  The checkpoint says that the node has let go, so the new leader sends only the detach.
links: [https://github.com/hashicorp/nomad/pull/11776]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: ControllerUnpublishVolume, times: always}
  - stop: {job: a}
  - failover:
  - expect: {volume: data, claims: [a], attached: [n1]}
  - heal:
  - expect: {volume: data, claims: [], attached: [], within: 30s}
  - expect: {call: NodeUnstageVolume, count: 1}
allow: [retry-storm]
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: "<1.2.13 || >=1.3.0 <1.3.6", breaks: expect, step: 7,
     then: [leaked-attachment, stuck-claim],
     symptom: "A detach that fails is not tried again for minutes",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/14675"}
