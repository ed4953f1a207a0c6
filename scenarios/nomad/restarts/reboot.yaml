name: After a reboot a job gets its volume back
about: >
  The directories survive and the mounts do not. Setup must be done again in full, or the task
  writes to the node's own disk, as it did in Kubernetes. What was not synced is lost. Nomad does
  stage and publish again, but without the publish context of the attach, which CSI requires.
links: [https://github.com/kubernetes/kubernetes/issues/120853]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - write: {job: a, file: synced, data: kept}
  - write: {job: a, file: cached, data: lost, sync: false}
  - reboot: {node: n1}
  - expect: {job: a, sees: data, within: 40s}
  - expect: {job: a, file: synced, data: kept}
  - expect: {job: a, file: cached, errno: ENOENT}
  - expect: {call: NodeStageVolume, count: 2}
known_bugs:
  - breaks: dropped-context
    step: 4
    then: []
    symptom: After a reboot, a volume is staged without the publish context of its attach
