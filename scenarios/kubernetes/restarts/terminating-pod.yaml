name: A restart does not unmount the volume of a pod that is still stopping
about: >
  The pod has been deleted, and its container is using its grace period when kubelet restarts.
links: [https://github.com/kubernetes/kubernetes/issues/113979]
system: kubernetes
versions: [1.24.3, 1.25.3, 1.29.4, 1.34.3]
grace: 40s
volumes: [data]
steps:
  - run: {job: db, volume: data, stop_delay: 25s}
  - stop: db
  - restart: n1
known_bugs:
  - versions: "<1.26.0"
    breaks: unpublish-while-running
    then: [detach-while-mounted, leaked-mount]
    symptom: A kubelet that restarts unmounts the volume of a pod that is still stopping
