name: A job of two on a single-node volume is refused
about: >
  Each allocation was checked alone, so both were placed, and the volume was attached to two nodes.
links:
  - https://github.com/hashicorp/nomad/issues/10157
  - https://github.com/hashicorp/nomad/pull/12337
versions: [1.0.4, 1.2.6, 1.2.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
volumes: [{id: data, access_modes: [single-node-reader-only]}]
steps:
  - run: {job: cache, volume: data, count: 2, access_mode: single-node-reader-only, read_only: true,
          refused: true, message: allows only one reader}
known_bugs:
  - versions: "<1.1.13 || >=1.2.0 <1.2.7"
    breaks: access-mode
    then: [expect]
    symptom: A job with a count of two gets a single-node volume on two nodes
