name: A claim outlives its allocation's record
about: >
  The detach is still failing when the allocation is garbage collected. The claim must be released
  all the same, or no job can write to the volume again.
links: [https://github.com/hashicorp/nomad/issues/10927, https://github.com/hashicorp/nomad/issues/10052]
versions: [1.11.3]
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
