name: Two jobs write to a multi-writer volume
about: Before 1.0.0 such a volume had one write claim, like any other.
links: [https://github.com/hashicorp/nomad/pull/9040]
versions: [0.12.12, 1.0.0, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data, access_modes: [multi-node-multi-writer]}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - expect: {job: b, state: running}
known_bugs:
  - versions: "<1.0.0"
    breaks: expect
    step: 3
    then: []
    symptom: A multi-writer volume admits the writers of only one job
    impact: outage
