name: CreateVolume times out after making the volume
about: >
  Without a retry the operation failed, and the framework could not know that it had left a volume
  behind.
links: [https://issues.apache.org/jira/browse/MESOS-9517]
system: mesos
versions: [1.7.1, 1.7.2, 1.11.0]
steps:
  - fail: {call: CreateVolume, code: DEADLINE_EXCEEDED, effect: true}
  - create: {id: data}
  - expect: {volume: data, resource: {type: mount}, within: 11s}
known_bugs:
  - versions: "<1.7.2"
    breaks: expect
    step: 2
    then: [expect]
    symptom: A CreateVolume that times out is not retried, and leaves a volume behind
    impact: leak
