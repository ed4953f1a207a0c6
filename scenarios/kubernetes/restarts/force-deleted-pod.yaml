name: A pod that is force-deleted while kubelet is down is stopped before it is unmounted
about: >
  The new kubelet finds a container and a mount for which there is no pod. It removes both at once,
  so the disk is detached while the container still writes. No report of this was found; the link is
  to the same harm after an ordinary deletion.
links: [https://github.com/kubernetes/kubernetes/issues/113979]
system: kubernetes
versions: [1.23.6, 1.34.3]
grace: 10s
volumes: [data]
steps:
  - run: {job: db, volume: data, stop_delay: 30s}
  - parallel: [restart: n1, stop: {job: db, force: true}]
known_bugs:
  - breaks: unpublish-while-running
    then: [detach-while-mounted, leaked-mount]
    symptom: A pod that is force-deleted while kubelet is down loses its disk while it runs
