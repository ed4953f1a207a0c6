name: An attach that fails after doing its work
about: >
  Mesos 1.5 took a failed call to have changed nothing, so it deleted a volume that was attached.
  Later releases stay in CONTROLLER_PUBLISH, and detach first.
links: [https://github.com/apache/mesos/commit/554503985]
system: mesos
versions: [1.5.0, 1.6.0]
plugin: {stage: false}
volumes: [{id: data}]
steps:
  - fail: {call: ControllerPublishVolume, code: DEADLINE_EXCEEDED, effect: true}
  - run: {job: a, volume: data}
  - delete: {volume: data}
  - expect: {volume: data, attached: []}
known_bugs:
  - versions: "<1.6.0"
    breaks: delete-in-use
    step: 3
    then: [expect, leaked-attachment]
    symptom: An attach that timed out is forgotten, and the volume deleted while attached
