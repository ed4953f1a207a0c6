name: A volume that cannot be attached does not hold up another
about: >
  The leader has one worker for all volumes, so an attach that hangs stops the rest: for good in the
  22.06 beta, and for 15 seconds at each try since. The report has the symptom; its cause is open.
links: [https://github.com/moby/swarmkit/issues/3120]
system: swarm
versions: [22.06.0, 29.6.0]
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: far}, {id: near}]
steps:
  - hold: {call: ControllerPublishVolume, volume: far}
  - run: {job: a, volume: far}
  - run: {job: b, volume: near}
  - expect: {job: b, state: running}
  - expect: {job: b, state: running, within: 20s}
known_bugs:
  - breaks: expect
    step: 4
    then: []
    symptom: An attach that hangs holds up all other volumes for 15 seconds at each try
    impact: outage
  - versions: "<23.0.0"
    breaks: expect
    step: 5
    then: []
    symptom: An attach that hangs holds up all other volumes for good
    impact: outage
