name: A failed unmount is retried after garbage collection
about: >
  From 1.10.0 a client that collects an allocation stops retrying its unmount. The claim is gone by
  then, so nothing will ever remove the mounts.
links: [https://github.com/hashicorp/nomad/pull/25472]
versions: [1.9.7, 1.11.3]
requires: ">=1.3.0"
plugin: {attach: false}
volumes: [{id: data}]
grace: 8s
steps:
  - run: {job: a, volume: data}
  - busy: {job: a}
  - stop: {job: a}
  - gc:
  - heal:
known_bugs:
  - versions: ">=1.10.0"
    breaks: leaked-mount
    then: []
    symptom: Garbage collection ends the retries of a failed unmount, so the mount stays
