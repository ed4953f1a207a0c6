name: The node plugin is given the volume's context
about: >
  Before 0.12.0 only the controller got the context, so a plugin that needs it to mount, such as
  one for a network share, could not.
links: [https://github.com/hashicorp/nomad/pull/8239]
versions: [0.11.3, 0.12.0, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data, context: {share: /exports/data}}]
steps:
  - run: {job: a, volume: data}
  - expect: {call: NodePublishVolume, request: {volume_context.share: /exports/data}}
known_bugs:
  - versions: "<0.12.0"
    breaks: dropped-context
    step: 1
    then: [expect]
    symptom: The node plugin is not given the volume's context
    impact: outage
