name: Scope and sharing decide who may use a volume
about: >
  A one-writer volume admits readers on any node but no second writer, until the first has gone. A
  single-scope volume draws all its users to one node.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/scheduler/volumes.go]
system: swarm
requires: ">=23.0.2 <26.1.0 || >=28.2.0"  # The others cannot use this plugin.
nodes: [n1, n2]
plugin: {stage: false}
volumes:
  - {id: log, scope: multi, sharing: onewriter}
  - {id: cache, scope: single, sharing: all}
steps:
  - run: {job: writer, volume: log, node: n1}
  - run: {job: reader, volume: log, node: n2, read_only: true}
  - run: {job: second, volume: log, node: n2}
  - expect: {job: second, state: pending}
  - stop: {job: writer}
  - expect: {volume: log, claims: [reader, second], attached: [n2]}
  - run: {job: first, volume: cache, node: n2}
  - run: {job: web, volume: cache, count: 3}
  - expect: {job: web, state: running}
  - expect: {volume: cache, attached: [n2]}
