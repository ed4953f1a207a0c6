name: A volume left by a failed CreateVolume is found
about: >
  Volumes were listed only in recovery, so one that appeared later stayed out of sight until the
  agent restarted.
links: [https://github.com/apache/mesos/commit/deeae143e]
system: mesos
versions: [1.8.1, 1.9.0]
steps:
  - fail: {call: CreateVolume, effect: true}
  - create: {id: data, external_id: vol-1, refused: true}
  - expect: {volume: data, resource: {type: raw, id: vol-1, profile: none}, within: 11s}
known_bugs:
  - versions: "<1.9.0"
    breaks: expect
    step: 3
    then: []
    symptom: A volume that a failed CreateVolume left is not seen until the agent restarts
    impact: leak
