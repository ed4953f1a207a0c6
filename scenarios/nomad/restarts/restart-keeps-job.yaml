name: Restarting the agent leaves a running job alone
about: >
  Before 1.5.7 a restarted client claimed its volumes again, before the server knew of its plugin.
  It should find its mounts and go on with no call at all.
links: [https://github.com/hashicorp/nomad/issues/13028, https://github.com/hashicorp/nomad/pull/17840]
versions: [1.6.3, 1.11.3]
requires: ">=1.4.11 <1.5.0 || >=1.5.7"
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - restart: {node: n1}
  - expect: {job: a@1, state: running, sees: data}
  - expect: {call: ControllerPublishVolume, count: 1}
  - expect: {call: NodePublishVolume, count: 1}
  - stop: {job: a}
