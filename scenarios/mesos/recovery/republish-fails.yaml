name: One volume that cannot be published again stops the provider
about: >
  After a reboot Mesos must publish every used volume, so that it can wipe it. One failure takes all
  of the node's disks out of service until the agent is restarted.
links: [https://github.com/apache/mesos/commit/764285198]
system: mesos
versions: [1.7.2, 1.11.0]
requires: ">=1.7.2"  # Before, recovery published nothing.
volumes: [{id: used}, {id: other}]
steps:
  - run: {job: a, volume: used}
  - fail: {call: NodeStageVolume, volume: used}
  - reboot: {until: agent}
  - expect: {metric: provider_failures, count: 1}
  - run: {job: b, volume: other}
  - expect: {job: b, state: pending}
  - restart: {}
  - expect: {volume: used, state: PUBLISHED}
  - expect: {job: b, state: running}
