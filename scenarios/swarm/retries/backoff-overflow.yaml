name: Retries stay apart however long a call fails
about: >
  The wait between retries doubles in a signed 64-bit number before it is capped. It overflows at
  attempt 37, and from attempt 55, a little over five hours in, the agent no longer waits at all.
links: [https://github.com/moby/moby/issues/48133]
system: swarm
requires: ">=23.0.2 <26.1.0 || >=28.2.0"  # The others cannot use this plugin.
plugin: {stage: false}
volumes: [{id: data}, {id: other}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: NodeUnpublishVolume, times: always}
  - stop: {job: a}
  - run: {job: other, volume: other}  # Before 25.0, only a placement frees volumes.
  - wait: 5h23m45s
grace: 11m
known_bugs:
  - breaks: retry-storm
    step: 5
    then: []
    symptom: After five hours of failures, the agent retries without waiting
