name: A job that is stopped while its node is off has its volume detached later
about: >
  With the node goes the only controller, so the server takes it that the plugin cannot detach and
  just frees the claim. Nothing detaches the volume when the node returns.
links: [https://github.com/hashicorp/nomad/pull/13301]
tags: [explored]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
grace: 5s
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - power_off: {node: n1}
  - stop: {job: a}
  - power_on: {node: n1}
known_bugs:
  - versions: ">=1.4.11 <1.5.0 || >=1.5.7"
    breaks: dropped-context
    step: 4
    then: []
    symptom: After a reboot, a volume is staged without the publish context of its attach
  - breaks: leaked-attachment
    step: 5
    then: []
    symptom: A job that is stopped while its node is off leaves its volume attached
  - versions: "<1.4.11 || >=1.5.0 <1.5.7"  # The claim races the plugin's return.
    breaks: dropped-context
    step: 4
    then: []
    sometimes: true
    symptom: After a reboot, a volume is staged without the publish context of its attach
  # What other bugs do to it on older releases:
  - {versions: "<1.8.18 || >=1.9.0 <1.10.6", breaks: overlapping-calls, step: 4,
     then: [publish-unstaged, leaked-mount, wrong-path, stuck-claim, unstage-while-published], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: "<1.8.18 || >=1.9.0 <1.10.6", breaks: publish-unstaged, step: 4,
     then: [leaked-mount, overlapping-calls, wrong-path, stuck-claim, unstage-while-published], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: "<1.8.18 || >=1.9.0 <1.10.6", breaks: unstage-while-published, step: 4,
     then: [overlapping-calls, publish-unstaged, leaked-mount, wrong-path, stuck-claim], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: "<1.1.11 || >=1.2.0 <1.2.5", breaks: stuck-claim, step: 5,
     then: [], sometimes: true,
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
  - {versions: "<1.1.11 || >=1.2.0 <1.2.5", breaks: wrong-path, step: 4,
     then: [leaked-mount], sometimes: true,
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
