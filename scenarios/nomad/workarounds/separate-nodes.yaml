name: Run the jobs that share a volume on different nodes
about: A job that is its node's only user of a volume is right to unstage it, whatever was forgotten.
links: [https://github.com/hashicorp/nomad/issues/25813]
tags: [workaround]
versions: [1.11.3]
requires: ">=1.1.0"
nodes: [n1, n2, n3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, node: n2, access_mode: multi-node-multi-writer, mount_flags: [noatime]}
  - run: {job: b, volume: data, node: n3, access_mode: multi-node-multi-writer, mount_flags: [noatime]}
  - restart: {node: n2}
  - plugin: {node: n2, action: replace}
  - stop: {job: a}
  - expect: {job: b, state: running, sees: data}
  - stop: {job: b}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 7,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: unpublish-while-running, step: 7,
     then: [overlapping-calls], sometimes: true,
     symptom: "When allocations stop together, one is unmounted before its task has exited"}
  - {versions: "<1.3.15 || >=1.4.0 <1.4.10 || >=1.5.0 <1.5.6", breaks: unpublish-while-running, step: 7,
     then: [detach-while-mounted],
     symptom: "After a restart a job is reported failed while its task runs on, and loses its volume"}
