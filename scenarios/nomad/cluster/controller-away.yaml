name: A volume that is released while its controller is stopped is detached when that is back
about: >
  With no controller on record, the server takes the plugin for one that never attaches. It frees
  the claim, and nothing remembers that the disk is still attached.
links: [https://github.com/hashicorp/nomad/issues/18174]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
plugin: {controllers: [n1]}
volumes: [data]
steps:
  - run: {job: db, volume: data}
  - plugin: {part: controller, action: stop}
  - stop: db
  - plugin: {part: controller, action: start}
grace: 10s
known_bugs:
  - breaks: leaked-attachment
    then: []
    symptom: A volume that is released while its controller is down stays attached
