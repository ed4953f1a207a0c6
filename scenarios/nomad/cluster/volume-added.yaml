name: A job that had no volume gets the one that is added
about: >
  The scheduler did not compare volumes, so it updated the allocation in place.
links: [https://github.com/hashicorp/nomad/issues/12963]
versions: [1.3.1, 1.3.14, 1.11.3]
volumes: [data]
steps:
  - run: {job: app, volumes: []}
  - run: {job: app, volume: data}
  - expect: {job: app, sees: data, within: 15s}
known_bugs:
  - versions: "<1.1.15 || >=1.2.0 <1.2.9 || >=1.3.0 <1.3.2"
    breaks: expect
    step: 3
    then: []
    symptom: A volume that is added to a running job is not mounted
    impact: outage
