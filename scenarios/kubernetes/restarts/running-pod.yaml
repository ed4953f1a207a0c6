name: A restart leaves a running pod its volume
about: >
  Kubelet repeats the stage and the publish, which change nothing, and later tears down as usual.
  1.25 takes over the mount under the wrong name, and waits for it while it should be stopping the
  pod.
links: [https://github.com/kubernetes/kubernetes/issues/124057]
system: kubernetes
versions: [1.24.3, 1.25.3, 1.29.4, 1.34.3]
grace: 15s
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - restart: n1
  - expect: {job: web, sees: data}
  - stop: web
known_bugs:
  - versions: ">=1.25.0 <1.27.0"
    breaks: stuck-claim
    then: []
    symptom: After a restart of kubelet, a deleted pod runs on for two minutes
