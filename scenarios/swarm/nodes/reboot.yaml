name: A volume is mounted again after a reboot
about: >
  The leader sends a returning agent every volume that is published on its node, so the task's
  replacement finds the data that was synced.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/dispatcher/assignments.go]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - write: {job: a, file: note, data: kept}
  - reboot: {node: n1}
  - expect: {job: a, file: note, data: kept}
  - expect: {node: n1, mounts: {staged/data: data, published/data: data}}
