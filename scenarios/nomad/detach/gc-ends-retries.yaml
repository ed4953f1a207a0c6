name: A failed unmount is retried after garbage collection
about: >
  From 1.10.0 a client that collects an allocation stops retrying its unmount. The claim is gone by
  then, so nothing will ever remove the mounts.
links: [https://github.com/hashicorp/nomad/pull/25472]
versions: [1.9.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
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
  - versions: ">=1.8.12 <1.9.0 || >=1.9.8"
    breaks: leaked-mount
    then: []
    symptom: Garbage collection ends the retries of a failed unmount, so the mount stays
  # What other bugs do to it on older releases:
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 6,
     then: [],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
