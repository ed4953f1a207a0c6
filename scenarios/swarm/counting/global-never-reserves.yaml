name: A global service keeps its volume
about: >
  The tasks of a global service never reserve their volumes. The next tick finds no user, and the
  volume is unpublished under the running task. Before 25.0 that waits for another task's placement.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/scheduler.go]
system: swarm
requires: ">=23.0.2 <26.1.0 || >=28.2.0"  # The others cannot use this plugin.
nodes: [n1, n2]
plugin: {stage: false}
volumes: [{id: data, scope: multi, sharing: all}, {id: other}]
steps:
  - run: {job: agent, volume: data, global: true}
  - run: {job: other, volume: other}  # Before 25.0, only a placement frees volumes.
  - expect: {job: agent, sees: data}
known_bugs:
  - breaks: unpublish-while-running
    then: [detach-while-mounted, expect]
    symptom: A global service's volume is unpublished under its running tasks
