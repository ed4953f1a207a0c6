name: A client that is cut off stops all the tasks that ask for it
about: >
  The routine that stops them sent each to itself over a channel with room for one. With two due at
  once it deadlocked, and both went on running.
links: [https://github.com/hashicorp/nomad/issues/24679]
versions: [1.9.7, 1.11.3]
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [one, two]
steps:
  - run: {job: a, volume: one, prefer: n1, disconnect: {stop_after: 5s}}
  - run: {job: b, volume: two, prefer: n1, disconnect: {stop_after: 5s}}
  - partition: n1
  - expect: {node: n1, mounts: {}}
  - register: {id: unrelated}
  - expect: {job: b@2, state: running, within: 20s}
known_bugs:
  - versions: "<1.8.14 || >=1.9.0 <1.9.10 || >=1.10.0 <1.10.2"
    breaks: expect
    step: 4
    then: [detach-while-mounted, access-mode]
    link: https://github.com/hashicorp/nomad/pull/25946
    symptom: A client that is cut off stops no task if two are due to stop at once
    impact: data
