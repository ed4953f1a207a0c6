name: Registering a volume again cannot rename it
about: >
  Before 1.3.0 a second registration replaced the record of an unused volume whole, whether or not
  the storage matched it.
links: [https://github.com/hashicorp/nomad/pull/12167]
versions: [1.2.16, 1.3.0, 1.11.3]
volumes: [{id: data}]
steps:
  - update: {volume: data, name: other, refused: true, message: name cannot be updated}
known_bugs:
  - versions: "<1.3.0"
    breaks: expect
    step: 1
    then: []
    symptom: Registering a volume again overwrites what cannot change in the storage
    impact: minor
