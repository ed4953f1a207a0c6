name: A job stops while the only plugin is stopped
about: >
  With no controller in sight the server frees the claim without a detach. The client goes on
  trying, and once the plugin is back it unmounts and asks for the release again.
links: [https://github.com/hashicorp/nomad/issues/10927]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - plugin: {node: n1, action: stop}
  - stop: {job: a}
  - expect: {volume: data, claims: [], attached: [n1]}
  - wait: 7s
  - plugin: {node: n1, action: start}
