name: A volume's mount options and parameters reach the plugin, and a job's flags replace its own
about: >
  The job's options apply on the node. The controller is given those of the volume.
links: [https://github.com/hashicorp/nomad/pull/10643]
versions: [1.1.0, 1.3.14, 1.7.7, 1.11.3]
requires: ">=1.1.0"  # Nomad creates and deletes volumes from 1.1.0.
steps:
  - create: {id: data, fs_type: xfs, mount_flags: [noatime], parameters: {type: gp3}}
  - expect: {call: CreateVolume, request: {parameters.type: gp3}}
  - run: {job: a, volume: data}
  - expect: {call: NodeStageVolume, request: {fs_type: xfs, mount_flags: [noatime]}, count: 1}
  - stop: a
  - run: {job: b, volume: data, mount_flags: [sync]}
  - expect: {call: NodeStageVolume, request: {fs_type: xfs, mount_flags: [sync]}, count: 1}
  - expect: {call: ControllerPublishVolume, request: {fs_type: xfs, mount_flags: [noatime]}, count: 2}
known_bugs:
  - versions: "<1.1.1"
    breaks: expect
    step: 8
    then: []
    symptom: The controller is not told of a volume's filesystem and mount flags
    impact: minor
