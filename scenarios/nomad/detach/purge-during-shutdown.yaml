name: A purge leaves a stopping task its volume
about: >
  From 1.7.3 a purge deletes the job's allocations at once. The server takes a missing allocation for
  finished, so claim GC unmounts beneath its task, even where that was mended for an ordinary stop.
links: [https://github.com/hashicorp/nomad/issues/25819, https://github.com/hashicorp/nomad/pull/19609]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data, stop_delay: 5s}
  - stop: {job: db, purge: true}
  - gc:
known_bugs:
  - breaks: unpublish-while-running
    then: [detach-while-mounted]
    symptom: After a purge, GC unmounts the volume beneath a task that is still stopping
