name: An operator detaches a volume that a task is using
about: >
  The command spares a node on which another allocation still runs, so it reports success and
  does nothing.
links: [https://github.com/hashicorp/nomad/issues/13416]
versions: [1.11.3]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - detach: {volume: data, node: n1}
  - expect: {call: ControllerUnpublishVolume, count: 0}
  - expect: {volume: data, claims: [a], attached: [n1]}
