name: Give volumes IDs that are unique across namespaces
about: Volumes with different IDs have different staging paths, with or without the namespace.
links: [https://github.com/hashicorp/nomad/issues/18741]
tags: [workaround]
versions: [1.7.7]
volumes:
  - {id: prod-data, namespace: prod}
  - {id: dev-data, namespace: dev}
steps:
  - run: {job: api, volume: prod/prod-data}
  - write: {job: api, file: secret, data: prod only}
  - run: {job: test, volume: dev/dev-data}
  - expect: {job: test, file: secret, errno: ENOENT}
  - stop: {job: api}
  - stop: {job: test}
