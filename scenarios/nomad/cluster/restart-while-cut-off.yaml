name: A task survives a restart of its client while the server is out of reach
about: >
  Before it saved its mounts, a restarted client claimed each volume again, and failed the allocation
  if it could not.
links: [https://github.com/hashicorp/nomad/issues/11477]
versions: [1.5.6, 1.6.3, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [data]
steps:
  - run: {job: db, volume: data}
  - partition: {until: cut}
  - restart: n1
  - wait: 3s
  - heal
  - wait: 11s  # A report that has failed is sent again within 10 s.
  - expect: {job: db@1, state: running}
grace: 5s
known_bugs:
  - versions: "<1.4.11 || >=1.5.0 <1.5.7"
    breaks: expect
    step: 7
    then: [leaked-attachment, leaked-mount, stuck-claim]
    link: https://github.com/hashicorp/nomad/pull/17840
    symptom: A client that restarts without its server fails the tasks that have volumes
    impact: outage
