name: A volume whose mount is busy stays attached
about: >
  Something else holds the mount, so the unmount fails. The client tells the server to release the
  claim all the same, and the disk is detached while it is in use.
links: [https://github.com/longhorn/longhorn/issues/13603, https://github.com/dell/csm/issues/666]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - busy: {job: a}
  - stop: {job: a}
  - heal:
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    then: []
    symptom: The disk is detached although its mount is busy and still there
  # What other bugs do to it on older releases:
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 5,
     then: [leaked-attachment, stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
