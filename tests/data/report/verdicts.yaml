# One run for each verdict that a model can give.
name: Passes
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
---
name: Reproduces
versions: [1.7.7]
volumes:
  - {id: data, namespace: prod}
  - {id: data, namespace: dev}
steps:
  - run: {job: api, volume: prod/data}
  - run: {job: test, volume: dev/data}
  - stop: {job: test}
known_bugs:
  - {breaks: wrong-volume, link: "https://example.org/bug/1"}
---
name: Fails
about: The last step is wrong.
links: ["https://example.org/about"]
tags: [sample]
versions: [1.11.3]
nodes: [n1, n2]
volumes: [{id: data}, {id: logs}]
steps:
  - run: {job: a, volume: data, node: n1}
  - run: {job: b, volume: logs, node: n2}
  - expect: {job: a, state: stopped}
---
name: Is fixed
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
known_bugs:
  - {breaks: wrong-volume}
---
name: Is skipped
versions: [1.7.7]
requires: ">=1.8.0"
steps:
  - wait: 1s
