name: Upgraded servers do not protect a client that is still old
about: >
  The client chooses the staging path. Until it is upgraded itself, volumes with one ID in two
  namespaces still collide on it.
links: [https://github.com/hashicorp/nomad/issues/18741]
versions: [1.11.3]
requires: ">=1.8.0"
nodes: [{name: n1, version: 1.7.7}]
volumes:
  - {id: data, namespace: prod}
  - {id: data, namespace: dev}
steps:
  - run: {job: api, volume: prod/data}
  - run: {job: test, volume: dev/data}
known_bugs:
  - breaks: wrong-volume
    then: [path-collision, publish-unstaged]
    upgrade_from: "<1.6.11 || >=1.7.0 <1.7.8"
    symptom: Until a client is upgraded itself, it still mixes up volumes across namespaces
    workaround: ../workarounds/unique-ids.yaml
