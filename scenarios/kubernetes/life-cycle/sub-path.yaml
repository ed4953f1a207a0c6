name: A subPath shows one folder, and is unmounted after a restart
about: >
  Kubelet makes this bind itself. A restarted kubelet has to find it again, or the volume stays in
  use.
links: [https://github.com/kubernetes/kubernetes/issues/61372]
system: kubernetes
volumes: [{id: data, files: {site/index: front page}}]
steps:
  - run: {job: web, volume: data, sub_path: site}
  - expect: {job: web, file: index, data: front page}
  - restart: n1
  - stop: web
