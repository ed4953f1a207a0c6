name: The isolator unpublishes a volume whose container a reboot ended
about: >
  The volume/csi isolator kept its record of containers in a directory that a reboot empties.
  Recovery published the volume again, and nothing was left to unpublish it. The fix came before
  1.11.0 was released, so a switch brings the bug back.
links: [https://github.com/apache/mesos/commit/a16f3439d]
system: mesos
requires: ">=1.11.0"  # The isolator came with 1.11.
switches: {csi_isolator: true, durable_users: false}
plugin: {attach: false}
volumes: [{id: share, preprovisioned: true}]
steps:
  - run: {job: a, volume: share}
  - reboot: {}
  - expect: {node: n1, mounts: {}}
known_bugs:
  - breaks: expect
    step: 3
    then: []
    symptom: After a reboot the isolator publishes a volume that nothing will unpublish
    impact: leak
---
name: The isolator cleans up after a reboot
about: The same steps with the fix. The volume is published again, then torn down as an orphan's.
links: [https://github.com/apache/mesos/commit/a16f3439d]
system: mesos
requires: ">=1.11.0"  # The isolator came with 1.11.
switches: {csi_isolator: true}
plugin: {attach: false}
volumes: [{id: share, preprovisioned: true}]
steps:
  - run: {job: a, volume: share}
  - reboot: {}
  - expect: {call: NodePublishVolume, count: 2}
  - expect: {node: n1, mounts: {}}
