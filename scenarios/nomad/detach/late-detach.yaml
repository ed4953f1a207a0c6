name: A repeated detach does not undo the next job's attach
about: >
  The watcher's duplicate of a slow detach waits for its turn at the controller. A new job's attach
  overtakes it, so the duplicate then detaches the volume that this job is about to mount.
links: [https://github.com/hashicorp/nomad/issues/24130]
versions: [1.9.7, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - hold: {call: ControllerUnpublishVolume}
  - stop: {job: a}
  - wait: 2s
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  # The duplicate would race the new job's stage.
  - break: {path: staging, hang: true, optional: true}
  - release: {call: ControllerUnpublishVolume}
  - heal:
known_bugs:
  - versions: ">=1.4.12 <1.5.0 || >=1.5.8 <1.6.0 || >=1.6.1"
    breaks: mount-unattached
    step: 8
    then: []
    sometimes: true
    symptom: A repeated detach undoes the next job's attach
  # What other bugs do to it on older releases:
  - {versions: "<1.4.12 || >=1.5.0 <1.5.8 || 1.6.0", breaks: detach-while-mounted, step: 7,
     then: [],
     symptom: "A repeated detach overlaps the next job's attach, and takes its volume",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/17996"}
