name: The staging directory exists before NodeStageVolume
about: >
  CSI leaves it to the orchestrator to make the staging directory, and Swarm does not. A plugin that
  insists on it refuses every try.
links:
  - https://github.com/moby/swarmkit/issues/3197
  - https://github.com/moby/moby/issues/49780
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
plugin: {strict: true}
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - expect: {job: a, state: running, within: 1m}
known_bugs:
  - breaks: expect
    step: 2
    then: []
    symptom: The staging directory is not made, so a strict plugin refuses every stage
    impact: outage
