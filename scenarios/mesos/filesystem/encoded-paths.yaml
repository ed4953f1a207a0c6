name: A volume ID with slashes is one directory
about: IDs are percent-encoded in paths, and recovery decodes them to find its volumes.
links: [https://github.com/apache/mesos/commit/02f9cb127]
system: mesos
versions: [1.6.0, 1.11.0]
requires: ">=1.6.0"  # Staging came with 1.6.
volumes: [{id: data, external_id: "zone/a:disk+1"}]
steps:
  - run: {job: a, volume: data}
  - expect:
      node: n1
      mounts:
        mounts/zone%2Fa%3Adisk%2B1/staging: data
        mounts/zone%2Fa%3Adisk%2B1/target: data
  - restart: {}
  - stop: {job: a}
  - delete: {volume: data}
  - expect: {node: n1, mounts: {}}
