name: The next job reads what a batch job wrote
about: >
  A task that ends by itself gives up its claim as one that is stopped does.
links: [https://github.com/hashicorp/nomad/pull/7641]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: dump, volume: data, node: n1, batch: true}
  - write: {job: dump, file: out, data: rows}
  - exit: dump
  - expect: {job: dump, state: complete}
  - run: {job: load, volume: data, node: n2}
  - expect: {job: load, state: running, node: n2, within: 30s}
  - expect: {job: load, file: out, data: rows}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: "<1.2.13 || >=1.3.0 <1.3.6", breaks: access-mode, step: 5,
     then: [leaked-attachment], sometimes: true,
     symptom: "The volume of a task that fails stays attached",
     impact: leak, link: "https://github.com/hashicorp/nomad/pull/14484"}
