name: Start any other service
about: The tick that places its task also frees the volumes that have no user.
links: [https://github.com/moby/moby/issues/45547]
tags: [workaround]
system: swarm
versions: [23.0.6]
requires: ">=23.0.2 <26.1.0 || >=28.2.0"  # The others cannot use this plugin.
plugin: {stage: false}
volumes: [{id: data}, {id: other}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - run: {job: b, volume: other}
  - delete: {volume: data}
  - expect: {volume: data, exists: false}
