name: A job that waits for a volume starts when its user stops
about: >
  The waiting job is looked at once, when the server hears that the other has ended. The claim is
  free by then only if the unmount, and any detach, took less than that report: 50 to 250 ms.
links: [https://github.com/hashicorp/nomad/issues/28285]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
plugin: {attach: false}  # Or a repeated detach could also undo the attach, as in replacement.yaml.
volumes: [data]
steps:
  - run: {job: a, volume: data}
  - run: {job: b, volume: data}
  - stop: a
  - expect: {job: b, state: running, within: 3s}
known_bugs:
  - versions: "<0.12.2 || >=1.6.0"
    breaks: expect
    step: 4
    then: []
    sometimes: true
    symptom: After a slow detach, the next job stays pending beside a free volume
    impact: outage
