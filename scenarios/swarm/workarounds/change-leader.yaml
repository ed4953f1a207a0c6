name: Make another manager the leader
about: A new leader reads the volumes afresh, and sees that this one is active.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/volumes.go]
tags: [workaround]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
plugin: {attach: false}
volumes: [{id: data, availability: pause}]
steps:
  - run: {job: a, volume: data}
  - update: {volume: data, availability: active}
  - failover: {}
  - expect: {job: a, state: running}
