name: A new leader detaches a volume that is no longer used
about: >
  The leader that skips attaching skips detaching too. Swarm forgets the attachment, and the storage
  keeps it.
links: [https://github.com/moby/swarmkit/pull/3276]
system: swarm
requires: ">=23.0.2 <26.1.0 || >=28.2.0"  # The others cannot use this plugin.
plugin: {stage: false}
volumes: [{id: data}, {id: other, sharing: all}]
steps:
  - run: {job: a, volume: data}
  - run: {job: other, volume: other}
  - failover: {}
  - stop: {job: a}
  - run: {job: other, volume: other, count: 2}  # Before 25.0, only a placement frees volumes.
  - expect: {volume: data, publish: {n1: none}}
known_bugs:
  - breaks: leaked-attachment
    then: []
    symptom: A new leader skips the detach, so the volume stays attached
