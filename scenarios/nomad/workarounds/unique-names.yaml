name: Create volumes with names that are unique across namespaces
about: The plugin makes new storage for each name that it has not seen.
links: [https://github.com/hashicorp/nomad/issues/20530]
tags: [workaround]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
steps:
  - create: {id: orders, namespace: prod, name: prod-db}
  - create: {id: scratch, namespace: dev, name: dev-db}
  - run: {job: api, volume: prod/orders, node: n1, access_mode: multi-node-multi-writer}
  - write: {job: api, file: secret, data: prod only}
  - run: {job: test, volume: dev/scratch, node: n2, access_mode: multi-node-multi-writer}
  - expect: {job: test, file: secret, errno: ENOENT}
