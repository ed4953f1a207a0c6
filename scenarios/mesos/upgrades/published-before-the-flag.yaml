name: A disk that was published before an upgrade is used again
about: >
  Releases before 1.7.2 do not set node_publish_required, and from 1.8.0 Mesos asserts that a
  PUBLISHED volume has it. The next task on such a disk kills the agent. Found on the model, and not
  confirmed on a real agent.
links:
  - https://github.com/apache/mesos/commit/764285198
  - https://github.com/apache/mesos/commit/1da706a58
system: mesos
versions: [1.7.3, 1.8.0]
requires: ">=1.7.1"  # It upgrades from that release.
nodes: [{name: n1, version: 1.7.1}]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - upgrade: {}
  - run: {job: b, volume: data}
  - expect: {job: b, state: running}
known_bugs:
  - versions: ">=1.8.0"
    breaks: system-crash
    step: 4
    then: [expect]
    upgrade_from: "<1.7.2"
    symptom: The next task on a disk that was published before the upgrade kills the agent
    impact: outage
