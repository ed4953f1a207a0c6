name: The first replacement after a drain waits for the volume and starts
about: >
  The replacement claimed the volume while the old node still had it, and failed. The fix enforces
  the limit when the claim is made, and retries.
links:
  - https://github.com/hashicorp/nomad/issues/8609
  - https://github.com/hashicorp/nomad/pull/12113
versions: [0.12.2, 1.1.13, 1.2.6, 1.2.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
plugin: {strict: true}
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: db, volume: data, prefer: n1}
  - hold: ControllerUnpublishVolume
  - hold: {call: ControllerUnpublishVolume, optional: true}  # The watcher sends a second one.
  - drain: {node: n1, ignore_system: true}
  - heal
  - expect: {job: db@2, state: running, within: 30s}
known_bugs:
  - versions: "<1.1.13 || >=1.2.0 <1.2.7"
    breaks: access-mode
    symptom: After a drain the replacement is attached before the old node has let go
  # What other bugs do to it on older releases:
  - {versions: ">=1.2.13 <1.3.0 || >=1.3.6 <1.4.12 || >=1.5.0 <1.5.8 || 1.6.0", breaks: retry-storm, step: 4,
     then: [], sometimes: true,
     symptom: "A failing detach is retried hundreds of times a second"}
