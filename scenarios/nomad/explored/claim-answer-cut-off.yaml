name: A claim whose answer is lost in a short partition is released
about: >
  The server takes the claim and attaches the disk, but the client never hears so, and fails the
  allocation. Its one request to release the claim cannot get through either, so the claim stays until
  claim GC. No upstream report was found.
links: [https://github.com/hashicorp/nomad/pull/8580]
tags: [explored]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
grace: 20s
steps:
  - hold: ControllerPublishVolume
  - run: {job: db, volume: data, node: n1}
  - partition: {node: n1, until: cut}
  - release
  - heal
known_bugs:
  - breaks: stuck-claim
    step: 6
    then: [leaked-attachment]
    symptom: A claim whose answer is lost in a partition stays until claim GC
