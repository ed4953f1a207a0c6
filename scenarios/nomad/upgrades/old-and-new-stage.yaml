name: Jobs from before and after an upgrade share a volume
about: >
  The volume is staged twice, at the old path and the new, which CSI forbids. Each must be unstaged
  by the job that used it, or the old mount stays and blocks the detach, as it did in Kubernetes.
links: [https://github.com/kubernetes/kubernetes/issues/121134]
versions: [1.11.3]
requires: ">=1.8.0"
nodes: [{name: n1, version: 1.7.7}]
volumes: [{id: data}]
steps:
  - run: {job: old, volume: data, access_mode: multi-node-multi-writer}
  - upgrade: {node: n1}
  - run: {job: new, volume: data, access_mode: multi-node-multi-writer}
  - expect: {call: NodeStageVolume, count: 2}
  - stop: {job: old}
  - expect: {job: new, sees: data}
  - stop: {job: new}
  - expect: {node: n1, mounts: {}}
known_bugs:
  - breaks: double-staging
    step: 3
    then: []
    upgrade_from: "<1.6.11 || >=1.7.0 <1.7.8"
    symptom: A volume that jobs use from before and after the upgrade is staged twice
    workaround: ../workarounds/stop-before-upgrade.yaml
  # What other bugs do to it on older releases:
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 7,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
