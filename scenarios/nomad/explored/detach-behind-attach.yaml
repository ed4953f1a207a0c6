name: A detach that waited behind an attach does not undo it
about: >
  The first job's detach is decided while the second job, already told to stop, is still attaching.
  It waits for its turn at the controller, and so comes after that attach. The second job then
  mounts a volume that is no longer attached.
links: [https://github.com/hashicorp/nomad/pull/17996]
tags: [explored]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - hold: {call: ControllerPublishVolume}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - hold: {call: NodeUnpublishVolume, job: a}
  - stop: {job: a}
  - stop: {job: b}
  - release: {call: NodeUnpublishVolume, job: a}
  # The stage would race the detach.
  - break: {path: staging, hang: true}
  - release: {call: ControllerPublishVolume}
  - heal:
known_bugs:
  - versions: "<1.1.13 || >=1.2.0 <1.2.7 || >=1.4.12 <1.5.0 || >=1.5.8 <1.6.0 || >=1.6.1"
    breaks: mount-unattached
    step: 10
    then: []
    symptom: A detach that waited behind the next job's attach undoes it
  # What other bugs do to it on older releases:
  - {versions: ">=1.6.11 <1.7.0 || >=1.7.8 <1.8.18 || >=1.9.0 <1.10.6", breaks: detach-while-mounted, step: 10,
     then: [overlapping-calls, publish-unstaged, unstage-while-published], sometimes: true,
     symptom: "When jobs stop together, client and server unmount the same volume at once"}
  - {versions: ">=1.6.11 <1.7.0 || >=1.7.8 <1.8.18 || >=1.9.0 <1.10.6", breaks: publish-unstaged, step: 10,
     then: [overlapping-calls, detach-while-mounted, unstage-while-published], sometimes: true,
     symptom: "When jobs stop together, client and server unmount the same volume at once"}
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 10,
     then: [publish-unstaged, detach-while-mounted, unstage-while-published], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: ">=1.6.11 <1.7.0 || >=1.7.8 <1.8.12 || >=1.9.0 <1.9.8", breaks: overlapping-calls, step: 10,
     then: [publish-unstaged, detach-while-mounted, unstage-while-published], sometimes: true,
     symptom: "When jobs stop together, client and server unmount the same volume at once"}
  - {versions: ">=1.6.11 <1.7.0 || >=1.7.8 <1.8.12 || >=1.9.0 <1.9.8", breaks: unstage-while-published, step: 10,
     then: [detach-while-mounted, overlapping-calls, publish-unstaged], sometimes: true,
     symptom: "When jobs stop together, client and server unmount the same volume at once"}
  - {versions: "<1.1.11 || >=1.2.0 <1.2.5", breaks: wrong-path, step: 10,
     then: [detach-while-mounted, leaked-mount],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
