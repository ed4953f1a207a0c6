name: A volume is unstaged before it is detached
about: >
  An agent that remembers staging a volume reports it unstaged without calling the plugin. The
  manager then detaches a volume that is still mounted, and the staging mount stays for good.
links: [https://github.com/moby/swarmkit/pull/3178]
system: swarm
versions: [25.0.0, 29.6.0]
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - expect: {call: NodeUnstageVolume, count: 1}
known_bugs:
  - breaks: detach-while-mounted
    step: 2
    then: [expect, leaked-mount]
    symptom: The unstage is skipped, so the disk is detached while it is mounted
