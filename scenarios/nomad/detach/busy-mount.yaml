name: A volume whose mount is busy stays attached
about: >
  Something else holds the mount, so the unmount fails. The client tells the server to release the
  claim all the same, and the disk is detached while it is in use.
links: [https://github.com/longhorn/longhorn/issues/13603, https://github.com/dell/csm/issues/666]
versions: [1.7.7, 1.11.3]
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
