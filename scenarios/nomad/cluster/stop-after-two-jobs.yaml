name: A client that is cut off stops all the tasks that ask for it
about: >
  The routine that stops them sent each to itself over a channel with room for one. With two due at
  once it deadlocked, and both went on running.
links: [https://github.com/hashicorp/nomad/issues/24679]
versions: [1.9.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [one, two]
steps:
  - run: {job: a, volume: one, prefer: n1, disconnect: {stop_after: 5s}}
  - run: {job: b, volume: two, prefer: n1, disconnect: {stop_after: 5s}}
  - partition: n1
  - expect: {node: n1, mounts: {}}
  - register: {id: unrelated}
  - expect: {job: b@2, state: running, within: 20s}
known_bugs:
  - versions: "<1.8.14 || >=1.9.0 <1.9.10 || >=1.10.0 <1.10.2"
    breaks: expect
    step: 4
    then: [detach-while-mounted, access-mode]
    link: https://github.com/hashicorp/nomad/pull/25946
    symptom: A client that is cut off stops no task if two are due to stop at once
    impact: data
  # What other bugs do to it on older releases:
  - {versions: ">=1.1.13 <1.2.0 || >=1.2.7 <1.2.13 || >=1.3.0 <1.3.4", breaks: overlapping-calls, step: 7,
     then: [unpublish-while-running], sometimes: true,
     symptom: "The claim of a job on a lost node is never released"}
  - {versions: "<1.2.13 || >=1.3.0 <1.3.4", breaks: unpublish-while-running, step: 7,
     then: [overlapping-calls], sometimes: true,
     symptom: "The claim of a job on a lost node is never released"}
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: leaked-mount, step: 7,
     then: [leaked-attachment, stuck-claim], sometimes: true,
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: overlapping-calls, step: 7,
     then: [], sometimes: true,
     symptom: "A volume for one user admits a reader, or a second writer of the same job",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/12112"}
  - {versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: overlapping-calls, step: 7,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
