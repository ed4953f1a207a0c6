name: A plugin's mounts die with it
about: >
  A FUSE-based plugin takes its mount daemon with it. The job stays "running" on a mount that gives
  ENOTCONN. A new job fails on the dead staging path, and its clean-up unstages the volume.
links: [https://github.com/hashicorp/nomad/issues/27666, https://github.com/seaweedfs/seaweedfs-csi-driver/issues/305]
versions: [1.11.3]
volumes: [{id: data, files: {state: kept}}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - plugin: {node: n1, action: replace, mounts: die}
  - expect: {job: a, state: running, file: state, data: kept}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - expect: {job: b, state: running}
known_bugs:
  - breaks: expect
    step: 3
    then: [unstage-while-published, dead-mount]
    symptom: When a FUSE plugin is replaced, its jobs stay running on mounts that give ENOTCONN
    impact: outage
