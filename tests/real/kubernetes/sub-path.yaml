name: The rules see a task that runs on a subPath
system: kubernetes
grace: 5s
volumes: [data]
steps:
  - run: {job: db, volume: data, sub_path: rows, stop_delay: 1m}
  - parallel: [restart: n1, stop: {job: db, force: true}]
known_bugs: [{breaks: unpublish-while-running}]
