name: A disk is detached before it moves, though the controller's node was cut off
about: >
  While the only controller's node is down, the server takes it that the plugin cannot detach, and just
  frees the claim. The next job then has the disk attached to a second node. No upstream report was
  found; the link is to the same mistake in attaching.
links: [https://github.com/hashicorp/nomad/issues/8034]
tags: [explored]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
grace: 5s
steps:
  - run: {job: db, volume: data, node: n1}
  - partition: n2
  - stop: db
  - heal
  - run: {job: next, volume: data, node: n2}
  - expect: {job: next, state: running, within: 60s}
known_bugs:
  - breaks: access-mode
    step: 5
    then: [leaked-attachment]
    symptom: With the controller cut off, a disk is attached to a second node without a detach
