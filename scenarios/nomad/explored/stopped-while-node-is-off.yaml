name: A job that is stopped while its node is off has its volume detached later
about: >
  With the node goes the only controller, so the server takes it that the plugin cannot detach and
  just frees the claim. Nothing detaches the volume when the node returns.
links: [https://github.com/hashicorp/nomad/pull/13301]
tags: [explored]
versions: [1.11.3]
requires: ">=1.11.0"  # Before that, the watcher also races to unmount a stopped job.
volumes: [{id: data}]
grace: 5s
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - power_off: {node: n1}
  - stop: {job: a}
  - power_on: {node: n1}
known_bugs:
  - breaks: dropped-context
    step: 4
    then: []
    symptom: After a reboot, a volume is staged without the publish context of its attach
  - breaks: leaked-attachment
    step: 5
    then: []
    symptom: A job that is stopped while its node is off leaves its volume attached
