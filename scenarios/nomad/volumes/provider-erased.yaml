name: A volume can be updated after the only node has lost power and come back
about: >
  Each write of a claim copies the provider's name from the plugin's record. That record goes with the
  plugin's last allocation, and a new one has no name until a client reports. A claim that is released
  meanwhile erases the volume's, and every update is refused until the volume is next claimed.
links: [https://github.com/hashicorp/nomad/issues/11784]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
plugin: {attach: false}
volumes: [data]
grace: 5s
steps:
  - run: {job: a, volume: data}
  - hold: NodeUnpublishVolume  # So that the claim outlasts the power.
  - stop: a
  - power_off: n1
  - power_on: {node: n1, until: agent}
  - gc
  - wait: 11s
  - update: {volume: data, context: {tier: fast}}
known_bugs:
  - breaks: expect
    step: 8
    then: []
    symptom: After every instance of a plugin has been down, its volumes cannot be updated
    impact: minor
