name: Drain with -ignore-system, which leaves the plugin running
about: The plugin is a system job, so it is still there to unmount for a task that is slow to exit.
links: [https://github.com/hashicorp/nomad/issues/22192]
tags: [workaround]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data, node: n2, stop_delay: 3s}
  - drain: {node: n2, force: true, ignore_system: true}
  - expect: {job: db@1, state: stopped, within: 5s}
  - expect: {node: n2, mounts: {}, within: 5s}
