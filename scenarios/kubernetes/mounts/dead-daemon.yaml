name: A new pod is not started on a mount whose daemon has died
about: >
  The plugin is replaced, and its FUSE mounts die with it. Kubelet still counts the volume as
  staged, and publishes the dead mount to the next pod.
links:
  - https://github.com/seaweedfs/seaweedfs-csi-driver/issues/305
  - https://github.com/kubernetes-sigs/blob-csi-driver/issues/115
system: kubernetes
grace: 10s
volumes: [data]
steps:
  - run: {job: old, volume: data}
  - plugin: {action: replace, mounts: die}
  - run: {job: new, volume: data}
  - stop: old
known_bugs:
  - breaks: dead-mount
    step: 3
    then: []
    symptom: After a plugin's mounts have died, new pods are started on them
