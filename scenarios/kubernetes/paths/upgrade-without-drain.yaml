name: A kubelet that is upgraded under a running pod keeps one stage
about: >
  1.24 moved the staging path. The new kubelet stages the volume a second time, and never unstages
  the old path.
links: [https://github.com/kubernetes/kubernetes/issues/121134]
system: kubernetes
versions: [1.24.3, 1.34.3]
requires: ">=1.24.0"
grace: 10s
nodes: [{name: n1, version: 1.23.6}]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - upgrade: n1
  - stop: web
known_bugs:
  - breaks: double-staging
    step: 2
    then: [leaked-mount, leaked-attachment]
    upgrade_from: "<1.24.0"
    symptom: A volume that is in use during the upgrade is staged twice, and stays mounted
