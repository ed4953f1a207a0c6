name: A volume that is in use cannot be deleted
about: >
  Nomad refuses with "volume in use", but only after it has sent DeleteVolume. With a provider that
  does not check for itself, the data is gone.
links: [https://github.com/hashicorp/nomad/issues/13266]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - delete: {volume: data, refused: true, message: volume in use}
  - expect: {volume: data, exists: true}
known_bugs:
  - breaks: delete-in-use
    then: [expect]
    symptom: Deleting a volume is refused with "volume in use" after its data is destroyed
    workaround: ../workarounds/stop-before-delete.yaml
