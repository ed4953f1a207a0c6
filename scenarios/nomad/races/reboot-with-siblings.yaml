name: A node that runs three users of one volume reboots
about: >
  The client claims again before it has reported its plugin, so all three fail. Each release skips
  the detach, because the server has not yet heard that the others have failed too. If none is left
  when it does, the volume stays attached with no claim.
links: [https://github.com/hashicorp/nomad/issues/13028]
tags: [race]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
nodes: [n1, n2]
volumes: [{id: data, access_modes: [multi-node-multi-writer]}]
grace: 5s
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, node: n2, count: 3}
  - reboot: n2
allow: [overlapping-calls, job-not-running]
known_bugs:
  - breaks: leaked-attachment
    then: [stuck-claim]
    sometimes: true
    symptom: When users of one volume fail together after a reboot, none of them detaches it
