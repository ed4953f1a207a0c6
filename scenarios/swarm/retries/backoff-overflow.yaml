name: Retries stay apart however long a call fails
about: >
  The wait between retries doubles in a signed 64-bit number before it is capped. It overflows at
  attempt 37, and from attempt 55, a little over five hours in, the agent no longer waits at all.
links: [https://github.com/moby/moby/issues/48133]
system: swarm
plugin: {stage: false}
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: NodeUnpublishVolume, times: always}
  - stop: {job: a}
  - wait: 5h23m45s
grace: 11m
known_bugs:
  - breaks: retry-storm
    step: 4
    then: []
    symptom: After five hours of failures, the agent retries without waiting
