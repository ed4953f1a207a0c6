name: A drain leaves the plugin until its users have gone
about: >
  The plugin must outlast the jobs that need it to unmount. It is stopped when the server hears that
  their tasks have ended, which does not wait for their unmounts. That is in time only if those take
  less than the report, 50 to 250 ms.
links: [https://github.com/hashicorp/nomad/pull/12324]
tags: [race]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
volumes: [{id: data}]
grace: 5s
steps:
  - run: {job: old, volume: data, node: n2, stop_delay: 2s}
  - write: {job: old, file: state, data: kept}
  - drain: {node: n2}
  - expect: {job: old@1, state: stopped, within: 10s}
  - expect: {node: n2, mounts: {}}
  - run: {job: new, volume: data, node: n1}
  - expect: {job: new, file: state, data: kept}
known_bugs:
  - versions: ">=1.3.0"
    breaks: detach-while-mounted
    sometimes: true
    then: [expect, leaked-mount, leaked-attachment, stuck-claim]
    symptom: A drain stops the plugin amid a slow unmount, and detaches the mounted disk
  - versions: "<1.3.0"
    breaks: expect
    step: 5
    sometimes: true
    then: [leaked-mount, leaked-attachment, stuck-claim]
    symptom: A drain stops the plugin amid a slow unmount, and the volume stays mounted
    impact: outage
  - versions: "<0.12.2 || >=1.0.17 <1.1.0 || >=1.1.11 <1.1.13 || >=1.2.5 <1.2.7"
    breaks: expect
    step: 7
    then: [leaked-mount, leaked-attachment, stuck-claim]
    sometimes: true
    symptom: After a drain, the next job cannot have the volume
    impact: outage
