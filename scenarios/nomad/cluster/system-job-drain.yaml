name: A drain unmounts the volume of a system job before it stops the plugin
about: >
  A drain stops all system jobs together. The plugin is one of them, so it is gone before the other
  can unmount.
links: [https://github.com/hashicorp/nomad/issues/22192]
versions: [1.7.7, 1.11.3]
nodes: [n1, n2]
plugin: {controllers: [n2]}
volumes: [logs]
steps:
  - run: {job: shipper, volume: logs, global: true, access_mode: multi-node-multi-writer}
  - drain: n1
grace: 10s
known_bugs:
  - breaks: detach-while-mounted
    then: [leaked-mount]
    symptom: A drain stops the plugin with a system job, and detaches its mounted disk
    workaround: ../workarounds/drain-ignoring-system.yaml
