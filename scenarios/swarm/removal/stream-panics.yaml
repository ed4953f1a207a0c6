name: The leader survives a removal just after an update
about: >
  The assignment stream looks a volume up when it gets round to its update. Before 29.6, one that
  had been removed meanwhile crashed the leader.
links: [https://github.com/moby/swarmkit/commit/4ce091068]
system: swarm
versions: [29.5.0, 29.6.0]
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data}]
steps:
  - parallel:
      - update: {volume: data, availability: drain}
      - delete: {volume: data, force: true}
  - expect: {metric: manager_panics, count: 0}
known_bugs:
  - versions: "<29.6.0"
    breaks: system-crash
    step: 1
    then: [expect]
    symptom: The leader crashes when a volume is removed just after an update
    impact: outage
