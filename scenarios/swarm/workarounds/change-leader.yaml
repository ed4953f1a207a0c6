name: Make another manager the leader
about: A new leader reads the volumes afresh, and sees that this one is active.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/volumes.go]
tags: [workaround]
system: swarm
plugin: {attach: false}
volumes: [{id: data, availability: pause}]
steps:
  - run: {job: a, volume: data}
  - update: {volume: data, availability: active}
  - failover: {}
  - expect: {job: a, state: running}
