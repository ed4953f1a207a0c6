name: A pod that replaces another across a reboot gets a staged volume
about: >
  The old pod is deleted while the node is off, and the plugin registers after kubelet has started.
  A kubelet that takes the old pod's folder as proof of a stage publishes an empty folder of the
  node.
links:
  - https://github.com/kubernetes/kubernetes/issues/120853
  - https://github.com/kubernetes/kubernetes/issues/117513
system: kubernetes
versions: [1.24.3, 1.25.3, 1.29.4, 1.34.3]
grace: 15s
plugin: {attach: false}
volumes: [data]
steps:
  - run: {job: db, volume: data}
  - power_off: {node: n1, until: "off"}
  - plugin: stop
  - stop: {job: db.0, force: true}
  - power_on: n1
  - plugin: start
  - expect: {job: db, sees: data, within: 40s}
known_bugs:
  - versions: ">=1.25.0 <1.27.0"
    breaks: wrong-volume
    then: [publish-unstaged, expect]
    symptom: After a reboot a new pod is not staged, and writes to the node's own disk
