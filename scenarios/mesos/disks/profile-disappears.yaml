name: Space freed from a profile that is gone
about: >
  Offering the freed disk would bring its profile back. It becomes a resource of size 0 instead, and
  the pools are reconciled to find the space.
links: [https://github.com/apache/mesos/commit/f11de38a4]
system: mesos
versions: [1.7.1, 1.11.0]
volumes: [{id: data, profile: fast, capacity: 4GiB}]
steps:
  - profile: {name: fast, exists: false}
  - create: {id: more, profile: fast, refused: true, message: profile fast not found}
  - delete: {volume: data}
  - expect: {volume: data, resource: {type: raw, id: none, size: 0}}
  - expect: {call: GetCapacity, since: 3, count: 1}
