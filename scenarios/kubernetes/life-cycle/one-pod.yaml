name: A pod's volume is attached, staged and published, and undone in order
about: >
  The calls of a healthy pod, with the volume's context and secrets handed on to each.
system: kubernetes
versions: [1.23.6, 1.24.3, 1.34.3]
volumes: [{id: data, context: {tier: fast}, secrets: {token: not-a-real-token}}]
steps:
  - run: {job: web, volume: data}
  - expect: {job: web, sees: data}
  - stop: web
  - expect:
      order: [ControllerPublishVolume, NodeStageVolume, NodePublishVolume,
              NodeUnpublishVolume, NodeUnstageVolume, ControllerUnpublishVolume]
