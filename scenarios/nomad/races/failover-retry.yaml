name: A job is submitted just after a new leader took over a detach
about: >
  The new leader's first tries find no path to the node, whose client has yet to reconnect. The rate
  limit puts off the next for a second. By then the new job has met the old claim, and nothing looks
  at it again when that is freed. Releases without the limit retry until the client is back.
links: [https://github.com/hashicorp/nomad/issues/28285]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=0.12.2"
volumes: [data]
grace: 2s
steps:
  - run: {job: old, volume: data}
  - fail: {call: ControllerUnpublishVolume, times: always}
  - stop: old
  - parallel: [heal, failover]
  - run: {job: new, volume: data}
  - expect: {job: new, state: running, within: 4s}
allow: [retry-storm]
known_bugs:
  - versions: ">=1.8.12 <1.9.0 || >=1.9.8"
    breaks: expect
    step: 6
    sometimes: true
    then: []
    symptom: After a failover, a job stays pending beside a volume that was freed a second later
    impact: outage
  - versions: "<1.2.13 || >=1.3.0 <1.3.6"
    breaks: expect
    step: 6
    then: [stuck-claim, leaked-attachment]
    sometimes: true
    symptom: A detach that a new leader cannot send at once is not tried again for minutes
    impact: outage
