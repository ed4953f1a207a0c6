name: A volume that grows while no job uses it is expanded on the node that next mounts it
about: >
  The server expands a volume only on the nodes that have a claim at that moment, and remembers nothing
  for later. The next task finds a larger disk with a file system of the old size, unless the plugin
  grows it while staging. No upstream report was found.
links: [https://github.com/hashicorp/nomad/issues/10324]
versions: [1.7.7, 1.11.3]
requires: ">=1.6.3"  # Volumes can be expanded from 1.6.3.
volumes: [data]
grace: 5s
steps:
  - expand: {volume: data, capacity: 2GiB}
  - run: {job: a, volume: data}
known_bugs:
  - breaks: missed-expand
    then: []
    symptom: A volume that was expanded while idle is never expanded on a node
