name: A client restarts while its volume is being attached
about: >
  The restarted client claims again before it has reported its plugin. The server knows of no
  controller, skips the attach, and lets the client stage a volume that is not there yet.
links: [https://github.com/hashicorp/nomad/issues/13028]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - hold: {call: ControllerPublishVolume}
  - run: {job: a, volume: data}
  - restart: {node: n1}
  - release: {call: ControllerPublishVolume}
known_bugs:
  - versions: ">=1.1.13 <1.2.0 || >=1.2.7"
    breaks: mount-unattached
    then: []
    symptom: A client that restarts during an attach stages a volume that is not attached
  # What other bugs do to it on older releases:
  - {versions: "<1.1.13 || >=1.2.0 <1.2.7", breaks: leaked-attachment, step: 5, then: [],
     symptom: "An attach that ends in no claim is never undone",
     impact: leak, link: "https://github.com/hashicorp/nomad/pull/12387"}
