name: Pods on two nodes share a volume, and one of them only reads
about: >
  A ReadWriteMany volume of a driver that does not attach, such as NFS.
system: kubernetes
nodes: [n1, n2]
plugin: {attach: false}
volumes: [{id: share, access_mode: multi-node-multi-writer}]
steps:
  - run: {job: writer, volume: share, node: n1}
  - run: {job: reader, volume: share, node: n2, read_only: true}
  - write: {job: writer, file: page, data: hello}
  - expect: {job: reader, file: page, data: hello}
  - write: {job: reader, file: page, errno: EROFS}
  - parallel: [stop: writer, stop: reader]
