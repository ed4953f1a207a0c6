name: A canary waits for a volume that has one writer
about: >
  The canary cannot start until it has the claim, and the old allocation keeps the claim until the
  canary runs. Nomad accepts the job, and the deployment never ends.
links: [https://github.com/hashicorp/nomad/issues/13380]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data}]
steps:
  - run: {job: db, volume: data}
  - run: {job: db, volume: data, canary: true, stop_delay: 1s}
  - expect: {job: db@2, state: running, within: 4s}
known_bugs:
  - versions: ">=1.1.13 <1.2.0 || >=1.2.7"
    breaks: expect
    step: 3
    then: []
    symptom: A canary waits for ever for the claim that the old allocation holds
    impact: outage
  # What other bugs do to it on older releases:
  - {versions: "<1.1.13 || >=1.2.0 <1.2.7", breaks: access-mode, step: 2, then: [wrong-path],
     symptom: "A volume for one user admits a reader, or a second writer of the same job",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/12112"}
