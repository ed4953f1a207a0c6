name: A second writer starts once the first has let go
about: >
  A job that cannot be placed is looked at again when an allocation ends, but not when a claim is
  freed. If the detach is slow, the job stays pending beside a free volume. Before 1.6.0 the client
  reported the end again after the detach, which hid this.
links: [https://github.com/hashicorp/nomad/issues/28285]
versions: [1.5.6, 1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - run: {job: b, volume: data}
  - hold: {call: ControllerUnpublishVolume, times: always}
  - stop: {job: a}
  - heal
  - expect: {call: ControllerUnpublishVolume, changed: true}
  - expect: {job: b, state: running, within: 3s}
known_bugs:
  - versions: ">=1.6.0"
    breaks: expect
    step: 7
    then: []
    symptom: After a slow detach, the next job stays pending beside a free volume
    impact: outage
  # What other bugs do to it on older releases:
  - {versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.2.0 || >=1.2.5 <1.4.12 || >=1.5.0 <1.5.8", breaks: mount-unattached, step: 5,
     then: [detach-while-mounted, dead-mount], sometimes: true,
     symptom: "A repeated detach undoes the next job's attach"}
  - {versions: ">=1.2.13 <1.3.0 || >=1.3.6 <1.4.12 || >=1.5.0 <1.5.8", breaks: detach-while-mounted, step: 5,
     then: [mount-unattached, dead-mount], sometimes: true,
     symptom: "A repeated detach overlaps the next job's attach, and takes its volume",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/17996"}
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: mount-unattached, step: 5,
     then: [], sometimes: true,
     symptom: "A detach that fails is not tried again for minutes",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/14675"}
