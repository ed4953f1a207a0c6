name: A volume is not registered while no controller is healthy
about: >
  The server did not look at the controllers' health first. It asked one that was unhealthy or, from
  1.6.1, said only that it could find no client.
links: [https://github.com/hashicorp/nomad/pull/18570]
versions: [1.6.2, 1.6.3, 1.11.3]
steps:
  - fail: {call: Probe, times: always}
  - wait: 45s
  - register: {id: data, refused: true, message: no healthy controllers}
known_bugs:
  - versions: "<1.4.14 || >=1.5.0 <1.5.10 || >=1.6.0 <1.6.3"
    breaks: expect
    step: 3
    then: []
    symptom: Registering a volume does not check that a controller is healthy
    impact: minor
