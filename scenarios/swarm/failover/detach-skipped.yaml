name: A new leader detaches a volume that is no longer used
about: >
  The leader that skips attaching skips detaching too. Swarm forgets the attachment, and the storage
  keeps it.
links: [https://github.com/moby/swarmkit/pull/3276]
system: swarm
plugin: {stage: false}
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - failover: {}
  - stop: {job: a}
  - expect: {volume: data, publish: {n1: none}}
known_bugs:
  - breaks: leaked-attachment
    then: []
    symptom: A new leader skips the detach, so the volume stays attached
