name: Restarting the agent leaves a running job alone
about: >
  Before 1.5.7 a restarted client claims its volumes again, before the server knows of its plugin,
  and a healthy job fails. It should find its mounts and go on with no call at all.
links: [https://github.com/hashicorp/nomad/issues/13028]
versions: [1.5.6, 1.6.3, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
volumes: [{id: data}]
grace: 3s
steps:
  - run: {job: a, volume: data, node: n2}
  - restart: {node: n2}
  - expect: {job: a, state: running, sees: data}
  - expect: {call: ControllerPublishVolume, count: 1}
known_bugs:
  - versions: "<1.4.11 || >=1.5.0 <1.5.7"
    breaks: expect
    step: 3
    then: [leaked-mount, leaked-attachment, stuck-claim]
    link: https://github.com/hashicorp/nomad/pull/17840
    symptom: Restarting a client fails its healthy jobs
    impact: outage
