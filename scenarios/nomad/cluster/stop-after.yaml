name: A client that is cut off stops its task before the replacement starts
about: >
  The task has unmounted by the time that the server gives its disk away.
links: [https://github.com/hashicorp/nomad/issues/2185]
versions: [1.5.6, 1.7.7, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1, disconnect: {stop_after: 8s}}
  - write: {job: db, file: state, data: kept}
  - partition: n1
  - expect: {node: n1, mounts: {}}
  - register: {id: unrelated}
  - expect: {job: db@2, state: running, node: n2, within: 30s}
  - expect: {job: db, file: state, data: kept}
known_bugs:
  # What other bugs do to it on older releases:
  - {versions: ">=1.1.13 <1.2.0 || >=1.2.7 <1.2.13 || >=1.3.0 <1.3.4", breaks: expect, step: 6,
     then: [leaked-attachment, stuck-claim],
     symptom: "The claim of a job on a lost node is never released"}
  - {versions: "<1.0.17 || >=1.1.0 <1.1.11 || >=1.2.0 <1.2.5", breaks: expect, step: 4,
     then: [access-mode, leaked-mount, leaked-attachment, stuck-claim],
     symptom: "Only the server unmounts, and it leaves mounts or claims behind if that goes wrong",
     impact: outage, link: "https://github.com/hashicorp/nomad/pull/11892"}
  - {versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: access-mode, step: 6,
     then: [leaked-attachment, stuck-claim],
     symptom: "A volume is attached before its claim is checked, so two nodes get it",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/12387"}
