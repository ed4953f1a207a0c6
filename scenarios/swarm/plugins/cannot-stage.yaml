name: A plugin that cannot stage can publish
about: >
  Before 23.0.2 the agent refused to publish a volume that it had not staged, even where the plugin
  has no staging.
links: [https://github.com/moby/swarmkit/pull/3116]
system: swarm
versions: [23.0.1, 23.0.2]
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
plugin: {stage: false}
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - expect: {job: a, state: running, within: 1m}
known_bugs:
  - versions: "<23.0.2"
    breaks: expect
    step: 2
    then: []
    symptom: The volumes of a plugin without staging are never published
    impact: outage
