name: A client restarts while the task of a purged job is shutting down
about: >
  The agent does not wait for an allocation that it has collected, and closes its drivers. If the
  allocation is quicker than the agent's exit, it takes that for the end of its task. It then unmounts
  beneath the task or, with the plugin already closed, leaves the mounts for good.
links: [https://github.com/hashicorp/nomad/pull/19609]
tags: [race]
versions: [1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
plugin: {attach: false}
volumes: [data]
grace: 15s
steps:
  - run: {job: a, volume: data, stop_delay: 3s}
  - stop: {job: a, purge: true}
  - restart: {until: agent}
known_bugs:
  - versions: ">=1.5.13 <1.6.0 || >=1.6.6 <1.7.0 || >=1.7.3"
    breaks: leaked-mount
    then: [stuck-claim]
    sometimes: true
    symptom: A client that restarts while a purged job is stopping never unmounts its volume
  - versions: ">=1.5.13 <1.6.0 || >=1.6.6 <1.7.0 || >=1.7.3"
    breaks: unpublish-while-running
    then: [leaked-mount, stuck-claim]
    sometimes: true
    symptom: A client that restarts while a purged job is stopping unmounts beneath its task
  # What other bugs do to it on older releases:
  - {versions: "<1.5.13 || >=1.6.0 <1.6.6 || >=1.7.0 <1.7.3", breaks: leaked-mount,
     then: [stuck-claim], impact: outage, link: "https://github.com/hashicorp/nomad/pull/17840",
     symptom: "A client that restarts while a task is stopping leaves its mounts and claim"}
