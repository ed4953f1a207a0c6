name: A volume is registered both as a filesystem and as a block device
about: >
  A plugin confirms capabilities by repeating them, as CSI describes. Nomad looks for each in that
  list, but passes over every block device in it, even the one that it asked for. So a volume that
  has a block device among several capabilities cannot be registered.
links: [https://github.com/hashicorp/nomad/blob/v1.11.3/plugins/csi/client.go]
versions: [1.7.7, 1.11.3]
requires: ">=1.1.0"  # Before that, a volume has one capability.
plugin: {lists_confirmed: true}
steps:
  - register: {id: data}
known_bugs:
  - breaks: expect
    step: 1
    then: []
    symptom: A volume with a block device among its capabilities cannot be registered
    impact: outage
