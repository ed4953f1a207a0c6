name: A job stops while the only plugin is stopped
about: >
  The client has nothing to unmount with, but asks for the release all the same. With no controller
  in sight the server frees the claim, and so the volume is mounted, attached and nobody's.
links: [https://github.com/hashicorp/nomad/issues/10927]
versions: [1.11.3]
volumes: [{id: data}]
grace: 3s
steps:
  - run: {job: a, volume: data}
  - plugin: {node: n1, action: stop}
  - stop: {job: a}
  - expect: {volume: data, claims: [], attached: [n1]}
known_bugs:
  - {versions: ">=1.3.0", breaks: leaked-mount, then: [leaked-attachment]}
