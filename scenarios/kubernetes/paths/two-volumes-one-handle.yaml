name: Two persistent volumes with one handle share its stage
about: >
  Before 1.24 the staging path is named after the PersistentVolume, though kubelet counts stages by
  handle. The second pod is published from a path that was never staged.
links: [https://github.com/kubernetes/kubernetes/issues/105899]
system: kubernetes
versions: [1.23.6, 1.24.3, 1.34.3]
grace: 10s
volumes: [{id: pv1, external_id: disk}, {id: pv2, external_id: disk}]
steps:
  - run: {job: a, volume: pv1}
  - run: {job: b, volume: pv2}
known_bugs:
  - versions: "<1.24.0"
    breaks: publish-unstaged
    step: 2
    symptom: A second PersistentVolume with the same handle is published without a stage
