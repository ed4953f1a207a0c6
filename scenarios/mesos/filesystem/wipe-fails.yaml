name: A disk that cannot be wiped is not given up
about: >
  An error in the wipe fails DESTROY_DISK and leaves the volume published, so it can be tried again.
links: [https://issues.apache.org/jira/browse/MESOS-9540]
system: mesos
versions: [1.7.3, 1.11.0]
requires: ">=1.7.3"  # Before, DESTROY_DISK wiped nothing.
volumes: [{id: data, files: {db/table: rows}}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - break: {volume: data, errno: EIO, ops: [remove]}
  - delete: {volume: data, refused: true, message: cannot wipe}
  - expect: {volume: data, state: PUBLISHED, resource: {type: mount}}
  - heal: {}
  - delete: {volume: data}
  - expect: {volume: data, exists: false}
