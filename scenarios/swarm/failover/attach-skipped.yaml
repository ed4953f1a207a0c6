name: A new leader attaches a volume before it is staged
about: >
  A leader learns that the plugin attaches only when it creates or deletes a volume. Until then it
  marks volumes published without a call, and the agent stages one that is not attached.
links: [https://github.com/moby/swarmkit/pull/3276]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data}]
steps:
  - failover: {}
  - run: {job: a, volume: data}
  - expect: {call: ControllerPublishVolume, count: 1}
known_bugs:
  - breaks: mount-unattached
    step: 2
    then: [expect]
    symptom: A new leader skips the attach, so the agent stages a disk that is not there
