name: Let one job start before you start others on the same volume
about: The later jobs find the volume staged, and send no NodeStageVolume of their own.
links: [https://github.com/hashicorp/nomad/issues/15197]
tags: [workaround]
versions: [1.9.7]
requires: ">=1.1.0"
plugin: {strict: true}
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - expect: {job: a, state: running}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - expect: {job: b, state: running}
  - expect: {call: NodeStageVolume, count: 1}
