name: An operator detaches a volume that is attached with no claim
about: >
  From 1.3.6 "nomad volume detach" always fails with "Unknown allocation". Its first checkpoint
  names no allocation, and the server takes it for a new claim.
links: [https://github.com/hashicorp/nomad/pull/14675]
versions: [1.3.5, 1.11.3]
volumes: [{id: data}]
fixture: ../../../fixtures/stray-attachment.yaml
grace: 1s
steps:
  - detach: {volume: data, node: n1}
known_bugs:
  - versions: ">=1.2.13 <1.3.0 || >=1.3.6"
    breaks: expect
    step: 1
    then: [leaked-attachment]
    symptom: '"nomad volume detach" always fails with "Unknown allocation"'
    impact: leak
