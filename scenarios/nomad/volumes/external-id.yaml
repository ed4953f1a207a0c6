name: A volume is staged by its ID in the storage backend
about: >
  0.11.0 sent NodeStageVolume the ID that the volume has in Nomad. A plugin that stages could not
  find any volume whose external ID differs.
links: [https://github.com/hashicorp/nomad/pull/7754]
versions: [0.11.0, 0.11.1, 1.11.3]
volumes: [{id: data, external_id: vol-1}]
steps:
  - run: {job: a, volume: data}
  - expect: {job: a, state: running}
known_bugs:
  - versions: "<0.11.1"
    breaks: expect
    step: 2
    symptom: No volume can be staged unless its ID is also its external ID
    impact: outage
