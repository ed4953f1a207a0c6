name: An agent that has forgotten a volume does unstage it
about: >
  NodeUnstageVolume reaches the plugin only when the agent has no record of the volume. Here the
  agent restarts in the middle of the teardown, is sent the removal again, and does all of it.
links: [https://github.com/moby/swarmkit/pull/3178]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data}, {id: other}]
steps:
  - run: {job: a, volume: data}
  - fail: {call: NodeUnpublishVolume, times: always}
  - stop: {job: a}
  - run: {job: other, volume: other}  # Before 25.0, only a placement frees volumes.
  - restart: {node: n1}
  - heal
  - wait: 1s
  - expect:
      order:
        - {call: NodeUnpublishVolume, code: OK}
        - {call: NodeUnstageVolume}
        - {call: ControllerUnpublishVolume}
  - expect: {node: n1, mounts: {staged/other: other, published/other: other}}
