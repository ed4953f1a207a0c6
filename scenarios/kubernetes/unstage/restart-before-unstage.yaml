name: A kubelet that restarts between unpublish and unstage still unstages
about: >
  Kubelet learns what it has mounted from its pods' folders. Once the last pod is unpublished, a
  restart makes it forget the stage, and it reports the volume as free to detach.
links:
  - https://github.com/kubernetes/kubernetes/issues/85476
  - https://github.com/kubernetes/kubernetes/issues/121937
system: kubernetes
versions: [1.23.6, 1.34.3]
grace: 20s
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - fail: {call: NodeUnstageVolume, times: always}
  - stop: web
  - restart: n1
  - heal
known_bugs:
  - breaks: detach-while-mounted
    step: 4
    then: [leaked-mount]
    link: https://github.com/kubernetes/kubernetes/issues/85476
    symptom: A kubelet that restarts before an unstage lets the mounted disk be detached
