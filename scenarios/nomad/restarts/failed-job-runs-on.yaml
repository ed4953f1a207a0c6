name: A volume is not taken from a task that outlived a restart
about: >
  An old client that could not restore an allocation reported it failed, and left its task running.
  The server then released the claim, and the volume was unmounted and detached beneath that task.
links: [https://github.com/hashicorp/nomad/pull/17104]
versions: [1.4.9, 1.5.6, 1.11.3]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
nodes: [n1, n2]
volumes: [{id: data}]
grace: 5s
steps:
  - run: {job: a, volume: data, node: n2}
  - restart: {node: n2}
  - stop: a
  - gc
known_bugs:
  - versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.2.0 || >=1.2.5 <1.3.15 || >=1.4.0 <1.4.10 || >=1.5.0 <1.5.6"
    breaks: unpublish-while-running
    symptom: After a restart a job is reported failed while its task runs on, and loses its volume
    link: https://github.com/hashicorp/nomad/pull/17104
