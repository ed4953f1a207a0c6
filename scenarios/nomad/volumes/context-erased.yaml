name: Submitting a volume again keeps its context
about: >
  Before 1.9.6 an update that gave no context erased the one that the volume had, and plugins that
  need it could no longer mount the volume. The secrets must still arrive too.
links: [https://github.com/democratic-csi/democratic-csi/issues/438, https://github.com/hashicorp/nomad/issues/26766]
versions: [1.7.7, 1.9.7]
volumes: [{id: data, context: {share: /exports/data}, secrets: {token: abc}}]
steps:
  - update: {volume: data}
  - run: {job: a, volume: data}
  - expect: {call: NodeStageVolume, request: {secrets.token: abc}}
  - expect: {call: NodeStageVolume, request: {volume_context.share: /exports/data}}
known_bugs:
  - versions: "<1.7.18 || >=1.8.0 <1.8.10 || >=1.9.0 <1.9.6"
    breaks: dropped-context
    step: 2
    then: [expect]
    symptom: Submitting a volume again erases the context that its plugin needs
    impact: outage
    workaround: ../workarounds/repeat-context.yaml
    link: https://github.com/hashicorp/nomad/pull/24922
