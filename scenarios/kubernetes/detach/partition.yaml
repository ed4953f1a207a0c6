name: A node that is cut off keeps its volume until it is back
about: >
  The pod is force-deleted, but its container runs on and kubelet cannot hear of that. The
  replacement has to wait.
links: [https://github.com/kubernetes/kubernetes/issues/112601]
system: kubernetes
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: db, volume: data}
  - partition: n1
  - stop: {job: db.0, force: true}
  - wait: 3s
  - expect: {volume: data, attached: [n1]}
  - heal
  - expect: {job: db, state: running, node: n2, within: 3m}
