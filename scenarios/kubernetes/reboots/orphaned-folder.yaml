name: The folder of a pod that was deleted during a power loss is removed
about: >
  The mounts went with the power, and kubelet's record of the volume stays in the pod's folder. A
  kubelet that does not unpublish it fails to remove that folder every two seconds, for good.
links: [https://github.com/kubernetes/kubernetes/issues/105536]
system: kubernetes
versions: [1.24.3, 1.25.3, 1.29.4, 1.34.3]
grace: 15s
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - power_off: n1
  - stop: {job: web, force: true}
  - plugin: stop
  - power_on: n1
  - plugin: start
  - expect: {node: n1, path: pods/<web>, exists: false, within: 25s}
known_bugs:
  - versions: "<1.27.0"
    breaks: expect
    step: 7
    then: []
    impact: minor
    symptom: After a power loss, kubelet can never remove a deleted pod's folder
