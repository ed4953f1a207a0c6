name: Deleting an alias spares the volume behind it
about: >
  One backend volume is registered under two IDs. Deleting either destroys the data, and leaves the
  other ID naming nothing.
links: [https://github.com/hashicorp/nomad/issues/13266]
versions: [1.11.3]
volumes:
  - {id: data, external_id: disk-1}
  - {id: alias, external_id: disk-1}
steps:
  - delete: {volume: alias}
  - expect: {volume: data, exists: true}
known_bugs:
  - breaks: expect
    step: 2
    then: []
    symptom: With one disk under two IDs, deleting either destroys the data of both
    impact: data
    workaround: ../workarounds/deregister-alias.yaml
