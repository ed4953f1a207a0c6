name: An attach that outlives the controller manager and its pod is undone
about: >
  The pod is deleted while the attach is under way and no controller manager runs. The new one has
  to find the attachment, which no node's status lists. It does, but takes the volume to be mounted
  until that status next changes.
links: [https://github.com/kubernetes/kubernetes/issues/94912]
system: kubernetes
versions: [1.20.3, 1.34.3]
grace: 10s
volumes: [data]
steps:
  - hold: {call: ControllerPublishVolume, effect: true, times: always}
  - run: {job: web, volume: data}
  - expect: {job: web, state: pending}
  - parallel: [failover, stop: {job: web, force: true}, heal]
known_bugs:
  - breaks: leaked-attachment
    then: []
    sometimes: true
    link: https://github.com/kubernetes/kubernetes/issues/117042
    symptom: An attachment that no pod needs stays until its node's status next changes
