name: An unpublish that answers OK and leaves its mount is sent again
about: >
  The plugin claims success once without unmounting. Kubelet cannot remove the pod's folder, and has
  to ask again for the pod ever to go. Older releases do ask again here, but 1.24 does not where the
  volume is a filesystem of its own.
links: [https://github.com/moosefs/moosefs-csi/issues/34]
system: kubernetes
versions: [1.24.3, 1.29.4, 1.30.3, 1.34.3]
grace: 15s
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - fail: {call: NodeUnpublishVolume, code: OK}
  - stop: web
known_bugs:
  - versions: ">=1.30.0"
    breaks: leaked-mount
    then: [leaked-attachment, stuck-claim]
    symptom: A pod stays Terminating for good if one unpublish leaves its mount
