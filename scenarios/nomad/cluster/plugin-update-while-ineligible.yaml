name: A node that is not eligible keeps its plugin when that is updated
about: >
  From 1.11.0 a change to a system job stops it on nodes that take no new work, and nothing replaces
  it there. The volumes in use on such a node can then no longer be unmounted.
links: [https://github.com/hashicorp/nomad/pull/26953]
versions: [1.9.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
plugin: {attach: false}
nodes: [n1, n2]
volumes: [data]
grace: 5s
steps:
  - run: {job: a, volume: data, node: n1}
  - eligible: {node: n1, enable: false}
  - plugin: {node: n1, action: replace}
  - stop: a
known_bugs:
  - versions: ">=1.11.0"
    breaks: leaked-mount
    then: []
    symptom: An update of the plugin stops it for good on a node that is not eligible
