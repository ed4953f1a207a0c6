name: Undoing a publish that made no target
about: >
  With CSI v1 the plugin makes the target, so a failed NodePublishVolume can leave none. Mesos
  asserted that it was there before unpublishing, and the agent died. The fix came before 1.8.0 was
  released, so a switch brings the bug back.
links: [https://issues.apache.org/jira/browse/MESOS-9729]
system: mesos
versions: [1.8.0]
requires: ">=1.8.0"  # CSI v1 came with 1.8.
switches: {target_checks: false}
volumes: [{id: data}]
steps:
  - fail: {call: NodePublishVolume}
  - run: {job: a, volume: data}
  - expect: {volume: data, state: NODE_PUBLISH}
  - delete: {volume: data}
  - expect: {metric: agent_aborts, count: 0}
known_bugs:
  - breaks: system-crash
    step: 4
    then: [expect]
    symptom: The agent dies undoing a publish that made no target
    impact: outage
---
name: A publish that made no target is undone
about: The same steps with the fix. NodeUnpublishVolume is sent, and teardown goes on.
links: [https://issues.apache.org/jira/browse/MESOS-9729]
system: mesos
versions: [1.7.2, 1.8.0, 1.11.0]
requires: ">=1.6.0"  # Staging came with 1.6.
volumes: [{id: data}]
steps:
  - fail: {call: NodePublishVolume}
  - run: {job: a, volume: data}
  - expect: {job: a, state: failed}
  - delete: {volume: data}
  - expect: {order: [{call: NodeUnpublishVolume}, {call: NodeUnstageVolume}, {call: DeleteVolume}]}
