name: A volume is unstaged before it is detached
about: >
  An agent that remembers staging a volume reports it unstaged without calling the plugin. The
  manager then detaches a volume that is still mounted, and the staging mount stays for good.
links: [https://github.com/moby/swarmkit/pull/3178]
system: swarm
versions: [25.0.0, 28.5.2, 29.7.2]
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data}, {id: other}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - run: {job: other, volume: other}  # Before 25.0, only a placement frees volumes.
  - expect: {call: NodeUnstageVolume, count: 1}
known_bugs:
  - breaks: detach-while-mounted
    then: [expect, leaked-mount]
    symptom: The unstage is skipped, so the disk is detached while it is mounted
