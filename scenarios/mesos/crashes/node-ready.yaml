name: DESTROY_DISK after a crash in NODE_READY
about: The staging directory cannot be made, which leaves the volume attached and no more.
links: [https://github.com/apache/mesos/commit/1da706a58]
system: mesos
versions: [1.8.0, 1.11.0]
requires: ">=1.6.0"  # Staging came with 1.6.
volumes: [{id: data, external_id: vol-1}]
steps:
  - break: {path: mounts/vol-1, errno: EIO, ops: [mkdir]}
  - run: {job: a, volume: data}
  - heal: {}
  - restart: {}
  - expect: {volume: data, state: NODE_READY}
  - delete: {volume: data}
  - expect: {order: [{call: ControllerUnpublishVolume}, {call: DeleteVolume}]}
  - expect: {volume: data, exists: false, state: none}
  - expect: {node: n1, path: mounts/vol-1, exists: false}
