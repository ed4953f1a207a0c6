name: The leader survives a report on a removed volume
about: >
  A volume is removed by force while an agent is unpublishing it. When the agent reports, the
  dispatcher uses the record that it failed to find, and the leader crashes.
links: [https://github.com/moby/swarmkit/blob/3e72cb64d/manager/dispatcher/dispatcher.go]
system: swarm
requires: ">=23.0.2 <26.1.0 || >=28.2.0"  # The others cannot use this plugin.
plugin: {stage: false, attach: false}
volumes: [{id: data}, {id: other}]
steps:
  - run: {job: a, volume: data}
  - hold: {call: NodeUnpublishVolume}
  - stop: {job: a}
  - run: {job: other, volume: other}  # Before 25.0, only a placement frees volumes.
  - delete: {volume: data, force: true}
  - release: {call: NodeUnpublishVolume}
  - expect: {metric: manager_panics, count: 0}
known_bugs:
  - breaks: system-crash
    step: 6
    then: [expect]
    symptom: The leader crashes when an agent reports on a volume that was removed by force
    impact: outage
