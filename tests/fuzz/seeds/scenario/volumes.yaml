system: open
volumes: [{id: a, context: {k: v}}, {id: b, namespace: n, disk: block}, "p[0]"]
steps:
  - register: {id: c, files: {f: x}, group: g}
  - create: {id: a, capacity: 2GiB}
  - update: {volume: c, context: {}, refused: true}
  - expand: {id: b, capacity: 3GB}
  - parallel: [{run: {job: j, volume: b}}, {delete: a}]
