name: After a restart, a call is put down to the allocation that was stopped
versions: [1.11.3]
volumes: [data]
steps:
  - run: {job: web, volume: data, count: 2, access_mode: multi-node-multi-writer}
  - restart: n1
  - stop: web.0
known_bugs: [{breaks: unstage-while-published, step: 3, then: []}]
