name: A reader waits for the writer of a single-node volume
about: >
  The scheduler counts only writers, so the reader is placed. Its client then gets "max claims" at
  growing intervals, up to a minute, until the writer has gone.
links: [https://github.com/hashicorp/nomad/issues/27324, https://github.com/hashicorp/nomad/pull/12112]
versions: [1.11.3]
requires: ">=1.2.7"
plugin: {attach: false}  # Or the retry can meet the detach, as in ../races/replacement.yaml.
volumes: [{id: data}]
steps:
  - run: {job: writer, volume: data}
  - run: {job: reader, volume: data, read_only: true}
  - expect: {job: reader, state: pending}
  - stop: {job: writer}
  - expect: {job: reader, state: running, within: 10s}
