name: A pod gets its volume back after a reboot
about: >
  The pod keeps its identity and its folders, but every mount is gone.
links: [https://github.com/kubernetes/kubernetes/issues/119921]
system: kubernetes
grace: 15s
volumes: [data]
steps:
  - run: {job: db, volume: data}
  - write: {job: db, file: row, data: kept}
  - reboot: n1
  - expect: {job: db, file: row, data: kept, within: 2m}
