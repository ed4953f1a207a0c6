name: Volumes are still attached after another node is drained while its client restarts
about: >
  The drain can stop the plugin before the client has asked what services it has. The client then
  reports a plugin that needs no controller, and the server believes that of the whole cluster. Until
  some other node reports, volumes are staged without an attach. No upstream report was found.
links: [https://github.com/hashicorp/nomad/issues/8034]
tags: [race]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
volumes: [data]
grace: 5s
steps:
  - parallel: [{restart: {node: n1, until: agent}}, {drain: n1}]
  - wait: 11s
  - run: {job: a, volume: data}
known_bugs:
  - breaks: mount-unattached
    then: []
    sometimes: true
    symptom: After a restarting node is drained, volumes on other nodes are staged without an attach
