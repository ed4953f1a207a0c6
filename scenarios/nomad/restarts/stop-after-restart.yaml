name: A job stops just after its client has restarted
about: >
  A restarted client reports its plugins 5 to 10 seconds after it registers. If it runs the only
  controller, the server meanwhile takes it that the plugin cannot detach, and just frees the claim.
links: [https://github.com/hashicorp/nomad/issues/13028]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
grace: 3s
steps:
  - run: {job: a, volume: data}
  - restart: {node: n1, until: agent}
  - stop: {job: a}
known_bugs:
  - breaks: leaked-attachment
    then: []
    symptom: A job that stops just after its client has restarted leaves its volume attached
