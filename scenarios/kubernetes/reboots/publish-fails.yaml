name: A pod can be deleted after its publish has failed since a reboot
about: >
  After a final error kubelet removes its record of the volume, and later needs that record to
  unpublish.
links: [https://github.com/kubernetes/kubernetes/issues/136591]
system: kubernetes
versions: [1.24.3, 1.25.3, 1.29.4, 1.34.3]
grace: 15s
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - fail: {call: NodePublishVolume, code: INTERNAL, times: always}
  - reboot: n1
  - expect: {call: NodePublishVolume, code: INTERNAL, within: 2m}
  - stop: web
known_bugs:
  - versions: ">=1.27.0"
    breaks: stuck-claim
    then: [leaked-mount, leaked-attachment]
    symptom: A pod whose publish fails after a reboot stays Terminating for good
