name: A pod starts on a volume whose detach outlived the controller manager
about: >
  The detach keeps timing out, the controller manager restarts, and a new pod wants the volume on
  the same node. When the detach at last succeeds, the volume has to be attached again.
links: [https://github.com/kubernetes/kubernetes/issues/120571]
system: kubernetes
versions: [1.25.3, 1.29.4]
grace: 10s
volumes: [data]
steps:
  - run: {job: old, volume: data}
  - fail: {call: ControllerUnpublishVolume, code: DEADLINE_EXCEEDED, times: always}
  - stop: old
  - failover
  - run: {job: new, volume: data}
  - heal
  - expect: {call: ControllerUnpublishVolume, code: OK, within: 5m}
  # An attach that began meanwhile can take two minutes to time out, and kubelet's back-off as long.
  - expect: {job: new, state: running, within: 250s}
known_bugs:
  - versions: "<1.29.0"
    breaks: expect
    step: 8
    then: []
    symptom: A pod never starts if the controller manager restarted during a failing detach
