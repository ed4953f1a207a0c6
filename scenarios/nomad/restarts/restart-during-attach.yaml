name: A client restarts while its volume is being attached
about: >
  The restarted client claims again before it has reported its plugin. The server knows of no
  controller, skips the attach, and lets the client stage a volume that is not there yet.
links: [https://github.com/hashicorp/nomad/issues/13028]
versions: [1.7.7, 1.11.3]
volumes: [{id: data}]
steps:
  - hold: {call: ControllerPublishVolume}
  - run: {job: a, volume: data}
  - restart: {node: n1}
  - release: {call: ControllerPublishVolume}
known_bugs:
  - breaks: mount-unattached
    then: []
    symptom: A client that restarts during an attach stages a volume that is not attached
