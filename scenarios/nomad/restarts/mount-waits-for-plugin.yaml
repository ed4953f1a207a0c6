name: A job that is placed while its node plugin restarts waits for it
about: >
  The server hears that a node has lost its plugin only seconds later, and places jobs there
  meanwhile. The client failed them at once, as it did running jobs that it restored before their
  plugin.
links: [https://github.com/hashicorp/nomad/pull/16809]
versions: [1.5.3, 1.5.4, 1.11.3]
nodes: [n1, n2]
plugin: {attach: false}
volumes: [{id: data}]
steps:
  - parallel:
      - plugin: {node: n2, action: stop}
      - wait: 2s
      - run: {job: a, volume: data, node: n2}
      - wait: 1s
      - plugin: {node: n2, action: start}
  - expect: {job: a, state: running, within: 30s}
known_bugs:
  - versions: "<1.3.14 || >=1.4.0 <1.4.9 || >=1.5.0 <1.5.4"
    breaks: expect
    step: 2
    symptom: A job fails if its node plugin is not running at the moment that it starts
    impact: outage
