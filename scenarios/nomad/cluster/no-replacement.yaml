name: A job that forbids a replacement stays the only writer while its node is cut off
about: >
  The setting held in 1.7. With the block that replaced it, and no lost_after, 1.8 and 1.9 place a
  replacement all the same, which waits for the claim. From 1.11.2 the allocation is lost at once.
links: [https://github.com/hashicorp/nomad/issues/16867]
versions: [1.7.7, 1.9.7, 1.11.3]
requires: ">=1.7.0"
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1, disconnect: {replace: false}}
  - partition: n1
  - expect: {job: db, state: unknown, node: n1}
grace: 10s
known_bugs:
  - versions: ">=1.8.0 <1.10.0 || >=1.11.2"
    breaks: expect
    step: 3
    symptom: A job with "replace = false" and no lost_after is replaced when cut off
    impact: data
