name: A claim on a node that has been garbage collected
about: >
  Only the node's record has the ID that the plugin knows it by. Once that is collected no detach
  can be sent. Before 1.10.0 the claim stays and the watcher spins on it; later releases free the
  claim and leave the volume attached.
links: [https://github.com/hashicorp/nomad/issues/25349]
versions: [1.9.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
volumes: [{id: data}]
grace: 3s
steps:
  - run: {job: a, volume: data, node: n2}
  - power_off: {node: n2}
  - stop: {job: a}
  - fail: {call: ControllerUnpublishVolume, times: always, optional: true}
  - gc:
  - wait: 1s
  - heal:
allow: [retry-storm]
known_bugs:
  - breaks: leaked-attachment
    then: []
    symptom: A volume stays attached to a node that has been garbage collected
  - versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.2.0 || >=1.2.5 <1.8.12 || >=1.9.0 <1.9.8"
    breaks: stuck-claim
    symptom: A claim on a node that has been garbage collected is never released
    link: https://github.com/hashicorp/nomad/pull/25428
