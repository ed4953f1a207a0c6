name: A volume is staged again after an unstage that unmounted and then failed
about: >
  The plugin unmounts, but its answer is an error. A new pod comes while kubelet is still retrying.
  A kubelet that takes the error to mean that nothing changed publishes the empty staging folder.
links:
  - https://github.com/kubernetes/kubernetes/issues/100182
  - https://github.com/kubernetes/kubernetes/issues/106729
system: kubernetes
versions: [1.20.3, 1.21.2, 1.22.4, 1.34.3]
plugin: {attach: false}
volumes: [data]
steps:
  - run: {job: old, volume: data}
  - fail: {call: NodeUnstageVolume, code: DEADLINE_EXCEEDED, effect: true, times: always}
  - stop: old
  - run: {job: new, volume: data}
  - expect: {job: new, sees: data, within: 20s}
known_bugs:
  - versions: "<1.22.0"
    breaks: wrong-volume
    then: [publish-unstaged, expect]
    symptom: After an unstage that failed late, the next pod writes to the node's own disk
