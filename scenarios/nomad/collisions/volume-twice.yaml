name: One job asks for the same volume twice
about: >
  The target path holds the allocation, the volume and the mode, but not the name of the request.
  Both requests therefore share one mount point, and NodePublishVolume is sent only once.
links: [https://github.com/hashicorp/nomad/issues/11798]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: a, volumes: [{volume: data, as: logs}, {volume: data, as: state}]}
  - expect: {job: a, state: running}
  - expect: {call: NodePublishVolume, count: 2}
known_bugs:
  - breaks: expect
    step: 3
    then: []
    symptom: Two requests of one job for a volume share one mount point
    impact: minor
