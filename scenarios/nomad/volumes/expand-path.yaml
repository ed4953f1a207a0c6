name: Expansion names the path where the volume is staged
about: >
  1.8 and 1.9 look on the host for the path that the plugin sees. They never find it, and so send
  the staging path from before namespaces, where nothing is mounted.
links: [https://github.com/hashicorp/nomad/issues/24465]
versions: [1.7.7, 1.9.7, 1.11.3]
requires: ">=1.6.3"
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - expand: {volume: data, capacity: 2GiB}
  - expect: {call: NodeExpandVolume, count: 1}
known_bugs:
  - versions: ">=1.6.11 <1.7.0 || >=1.7.8 <1.8.12 || >=1.9.0 <1.9.8"
    breaks: wrong-path
    then: []
    link: https://github.com/hashicorp/nomad/pull/25253
    symptom: Expansion names a path where nothing is staged, so the filesystem does not grow
