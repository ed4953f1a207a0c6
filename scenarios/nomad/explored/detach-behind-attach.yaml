name: A detach that waited behind an attach does not undo it
about: >
  The first job's detach is decided while the second job, already told to stop, is still attaching.
  It waits for its turn at the controller, and so comes after that attach. The second job then
  mounts a volume that is no longer attached.
links: [https://github.com/hashicorp/nomad/pull/17996]
tags: [explored]
versions: [1.11.3]
requires: ">=1.11.0"  # Before that, the watcher also races to unmount a stopped job.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - hold: {call: ControllerPublishVolume}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - hold: {call: NodeUnpublishVolume, job: a}
  - stop: {job: a}
  - stop: {job: b}
  - release: {call: NodeUnpublishVolume, job: a}
  # The stage would race the detach.
  - break: {path: staging, hang: true}
  - release: {call: ControllerPublishVolume}
  - heal:
known_bugs:
  - breaks: mount-unattached
    step: 10
    then: []
    symptom: A detach that waited behind the next job's attach undoes it
