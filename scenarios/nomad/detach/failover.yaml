name: A new leader finishes a detach that the old one could not
about: >
  The checkpoint says that the node has let go, so the new leader sends only the detach.
links: [https://github.com/hashicorp/nomad/pull/11776]
versions: [1.11.3]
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
