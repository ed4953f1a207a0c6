name: A new task gets a working mount after the plugin is replaced
about: >
  A FUSE plugin takes its mounts with it. The agent still holds the volume to be published, so it
  starts the next task on the dead mount without asking the new plugin.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/agent/csi/volumes.go]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data, sharing: all}]
steps:
  - run: {job: a, volume: data}
  - plugin: {action: replace, mounts: die}
  - run: {job: b, volume: data}
  - expect: {job: b, sees: data}
known_bugs:
  - breaks: dead-mount
    step: 3
    then: [expect]
    symptom: After a FUSE plugin is replaced, new tasks start on its dead mount
