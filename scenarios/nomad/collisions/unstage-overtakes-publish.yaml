name: A job stops while another is publishing the same volume
about: >
  Before 1.8.0 a job counts as a user only once it has published. If the last user stops just then,
  the volume is unstaged, and the newcomer is given an empty directory on the node's own disk.
links: [https://github.com/hashicorp/nomad/issues/20424]
versions: [1.7.7, 1.9.7, 1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - hold: {call: NodePublishVolume}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - stop: {job: a}
  - release: {call: NodePublishVolume}
  - expect: {job: b, state: running, sees: data}
allow: [overlapping-calls]
known_bugs:
  - versions: "<1.6.11 || >=1.7.0 <1.7.8"
    breaks: wrong-volume
    then: [publish-unstaged, expect]
    link: https://github.com/hashicorp/nomad/pull/20550
    symptom: A job that starts as another stops gets an empty directory of the node
