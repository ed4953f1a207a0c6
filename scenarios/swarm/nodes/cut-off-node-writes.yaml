name: A one-writer volume has one writer while a node is cut off
about: >
  The tasks of a node that is down are replaced at once, and give up their reservations a day later.
  Nothing fences the node, so the volume is then attached to a second one while the old task writes.
links: [https://github.com/moby/swarmkit/tree/3e72cb64d/manager/dispatcher]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data, prefer: n1}
  - partition: n1
  - wait: 25h
known_bugs:
  - breaks: access-mode
    step: 3
    symptom: After a day the volume of a node that is cut off is given to a second writer
