name: A disk is detached under a job
versions: [1.11.3]
volumes: [{id: a, external_id: disk}, {id: b, external_id: disk}]
allow: [double-staging]
steps:
  - run: {job: one, volume: a}
  - run: {job: two, volume: b}
  - stop: one
---
name: A job gets the wrong volume
versions: [1.7.7]
volumes: [{id: data, namespace: prod}, {id: data, namespace: dev}]
steps:
  - run: {job: api, volume: prod/data}
  - run: {job: test, volume: dev/data}
