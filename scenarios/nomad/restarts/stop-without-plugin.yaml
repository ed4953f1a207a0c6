name: A job stops while the only plugin is stopped
about: >
  The client has nothing to unmount with, and the server has forgotten the plugin, so the release
  stops halfway. The volume stays mounted, attached and claimed.
links: [https://github.com/hashicorp/nomad/issues/10927]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
grace: 2s
steps:
  - run: {job: a, volume: data}
  - plugin: {node: n1, action: stop}
  - stop: {job: a}
  - expect: {volume: data, claims: {a: node-detached}}
known_bugs:
  - breaks: stuck-claim
    then: [leaked-mount, leaked-attachment]
    symptom: A job that stops while the plugin is down leaves its volume mounted and claimed
  # What other bugs do to it on older releases:
  - {versions: "<1.3.0", breaks: expect, step: 4, then: [],
     symptom: "A job keeps its claim until a retry of its unmount succeeds",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/12457"}
