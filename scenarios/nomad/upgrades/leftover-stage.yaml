name: A staging mount that an old release left behind
about: >
  From 1.8.0 a client never looks at the old staging path of a job that it started itself. A mount
  that was left there stays for good, and the volume is detached beneath it.
links: [https://github.com/hashicorp/nomad/pull/20532]
versions: [1.7.7, 1.11.3]
volumes: [{id: data}]
fixture: ../../../fixtures/legacy-staging.yaml
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
known_bugs:
  - versions: ">=1.6.11 <1.7.0 || >=1.7.8"
    breaks: double-staging
    then: [detach-while-mounted, leaked-mount]
    upgrade_from: "<1.6.11 || >=1.7.0 <1.7.8"
    symptom: A mount left at the old staging path stays, and its disk is detached
