name: CREATE_DISK is replayed after a restart
about: >
  The agent restarts while CreateVolume is on the wire. The call is named after the operation, so
  the replay finds the same volume instead of making a second.
links: [https://github.com/apache/mesos/commit/9fb42b0fa]
system: mesos
versions: [1.6.0, 1.11.0]
steps:
  - hold: {call: CreateVolume, effect: true}
  - create: {id: data, external_id: vol-1}
  - restart: {}
  - release: {call: CreateVolume}
  - expect: {call: CreateVolume, count: 2}
  - expect: {call: CreateVolume, changed: true, count: 1}
  - expect: {volume: data, state: CREATED, resource: {type: mount, id: vol-1}}
