name: A slow detach is sent once
about: >
  The checkpoint that a client's release writes wakes the watcher, which takes up the same claim.
  The plugin is asked to detach a second time as soon as it has answered the first.
links: [https://github.com/hashicorp/nomad/issues/24130]
versions: [1.9.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - hold: {call: ControllerUnpublishVolume}
  - stop: {job: a}
  - wait: 2s
  - release: {call: ControllerUnpublishVolume}
  - expect: {call: ControllerUnpublishVolume, count: 1}
known_bugs:
  - versions: ">=0.12.2"
    breaks: expect
    step: 6
    then: []
    symptom: A slow detach is sent a second time
    impact: minor
