name: A detach gets the volume's secrets
about: >
  The attach has them and the detach does not, so a plugin that needs them to reach its backend
  cannot detach. Seen on binaries from 1.3.14 to 1.11.3.
links: [https://github.com/container-storage-interface/spec/blob/v1.11.0/spec.md#controllerunpublishvolume]
versions: [1.11.3]
requires: ">=0.11.2"  # Volumes had no secrets.
volumes: [{id: data, secrets: {token: abc}}]
steps:
  - run: {job: a, volume: data}
  - stop: a
known_bugs:
  - breaks: dropped-context
    symptom: ControllerUnpublishVolume is sent without the volume's secrets
