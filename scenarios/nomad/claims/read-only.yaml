name: A read-only mount is unmounted at its own path
about: >
  The path starts with "ro". In 0.12 the release forgot that, named the "rw" path, and left the
  mount behind.
links: [https://github.com/hashicorp/nomad/issues/9259]
versions: [0.12.9, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, read_only: true}
  - write: {job: a, file: f, data: refused, errno: EROFS}
  - stop: {job: a}
known_bugs:
  - versions: ">=0.12.2 <1.0.0"
    breaks: detach-while-mounted
    then: [wrong-path, leaked-mount]
    symptom: A read-only mount is never unmounted, and its disk is detached
