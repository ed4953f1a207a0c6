name: A task goes to a node that can reach its volume
about: >
  The agent leaves the plugin's topology out of its node's description, and a node with no topology
  passes every test. So the task may land in any zone.
links:
  - https://github.com/moby/swarmkit/issues/3120
  - https://github.com/moby/swarmkit/blob/3e72cb64d/agent/csi/plugin/plugin.go
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
switches: {drop_topology: true}
nodes:
  - {name: n1, topology: {zone: a}}
  - {name: n2, topology: {zone: b}}
volumes: [{id: data, topology: [{zone: b}]}]
steps:
  - run: {job: a, volume: data, prefer: n1}
  - expect: {volume: data, attached: [n2]}
known_bugs:
  - breaks: expect
    step: 2
    then: []
    symptom: A task is placed on a node that cannot reach its volume
    impact: outage
