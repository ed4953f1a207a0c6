name: Garbage collection leaves a stopping task its volume
about: >
  Before 1.11.0 the server takes an allocation for finished as soon as it wants it stopped. Claim GC
  then has the volume unmounted beneath a task that is still writing.
links: [https://github.com/hashicorp/nomad/issues/25819]
versions: [1.9.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data, stop_delay: 5s}
  - stop: {job: db}
  - gc:
  - expect: {job: db, state: stopping, sees: data}
  - expect: {job: db, state: stopped, within: 10s}
known_bugs:
  - versions: "<1.8.18 || >=1.9.0 <1.10.6"
    breaks: unpublish-while-running
    then: [detach-while-mounted, expect]
    link: https://github.com/hashicorp/nomad/pull/26831
    symptom: Garbage collection unmounts a volume beneath a task that is still stopping
