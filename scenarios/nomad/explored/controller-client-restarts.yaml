name: A disk is detached though the controller's client has just restarted
about: >
  A client that restarts reports no plugin for some seconds. If it has the only controller, a claim
  that ends meanwhile on any other node is freed without a detach. No upstream report was found; the
  link is to the same mistake in attaching.
links: [https://github.com/hashicorp/nomad/issues/8034]
tags: [explored]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
grace: 15s
steps:
  - run: {job: db, volume: data, node: n1}
  - restart: {node: n2, until: agent}
  - stop: db
known_bugs:
  - breaks: leaked-attachment
    step: 4
    then: []
    symptom: A volume that is released while no controller is reported stays attached
