name: A volume with a topology can be drained
about: >
  The 22.06 beta compared topology requirements by address, so every update of such a volume looked
  like a change to them and was refused.
links: [https://github.com/moby/swarmkit/commit/c4b5d0433]
system: swarm
versions: [22.06.0, 23.0.0]
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data, topology: [{zone: a}]}]
steps:
  - update: {volume: data, availability: drain}
  - expect: {volume: data, availability: drain}
known_bugs:
  - versions: "<23.0.0"
    breaks: expect
    step: 1
    then: [expect]
    symptom: A volume that has a topology cannot be updated or drained
    impact: minor
