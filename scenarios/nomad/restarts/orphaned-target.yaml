name: A stray file in a target that is no longer mounted
about: >
  A task that started on an unmounted target has left a file there. Nomad cannot remove that
  directory, so it never gets as far as unstaging, and the volume is detached while staged.
links: [https://github.com/kubernetes/kubernetes/issues/105536]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
grace: 3s
steps:
  - hold: {call: NodePublishVolume, effect: true}
  - run: {job: a, volume: data}
  - unmount: {path: per-alloc/<a>/data/rw-file-system-single-node-writer}
  - release: {call: NodePublishVolume}
  - write: {job: a, file: vol_data.json, data: stray}
  - stop: {job: a}
allow: [wrong-volume]
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    then: [leaked-mount]
    symptom: A stray file in a target stops the unstage, and the disk is detached while staged
  # What other bugs do to it on older releases:
  - {versions: "<1.3.0", breaks: leaked-mount, step: 7, then: [leaked-attachment, stuck-claim],
     symptom: "A stray file in a target stops the unstage, and the volume stays claimed",
     impact: outage}
