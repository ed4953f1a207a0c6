name: A controller that cannot attach read-only is not asked to
about: >
  CSI lets a system set readonly in ControllerPublishVolume only if the controller has PUBLISH_READONLY.
  Nomad records that capability, but sets the field for every reader. No upstream report was found.
links: [https://github.com/container-storage-interface/spec/blob/v1.11.0/spec.md#controllerpublishvolume]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
plugin: {publish_readonly: false}
volumes: [data]
steps:
  - run: {job: a, volume: data, read_only: true}
known_bugs:
  - breaks: invalid-request
    then: []
    symptom: A read-only attach is sent to a controller that does not offer it
