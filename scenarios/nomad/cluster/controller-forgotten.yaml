name: A job waits for a controller that is away when the node plugin comes back
about: >
  The server's record of a plugin goes with the plugin's last allocation. If only a node plugin comes
  back, the new record knows of no controller, so the job is placed and its volume staged without an
  attach. No upstream report was found.
links: [https://github.com/hashicorp/nomad/issues/8034]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
plugin: {controllers: [n1]}
volumes: [data]
grace: 5s
steps:
  - drain: n1
  - restart: {node: n1, until: agent}
  - plugin: {part: controller, action: stop}
  - drain: {node: n1, enable: false}
  - run: {job: a, volume: data}
known_bugs:
  - breaks: mount-unattached
    then: []
    symptom: A node plugin that comes back before its controller has volumes staged without an attach
