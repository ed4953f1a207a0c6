name: Give volumes IDs that are unique across namespaces
about: Volumes with different IDs have different staging paths, with or without the namespace.
links: [https://github.com/hashicorp/nomad/issues/18741]
tags: [workaround]
versions: [1.7.7]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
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
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 6,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: ">=0.11.2 <0.12.2", breaks: unpublish-while-running, step: 6,
     then: [], sometimes: true,
     symptom: "When allocations stop together, one is unmounted before its task has exited"}
