name: Give the context again whenever you submit a volume
about: An update replaces the context with the one that it gives.
links: [https://github.com/hashicorp/nomad/pull/24922]
tags: [workaround]
versions: [1.7.7]
requires: ">=0.12.2"  # Clients release their claims from 0.12.2.
volumes: [{id: data, context: {share: /exports/data}}]
steps:
  - update: {volume: data, context: {share: /exports/data}}
  - run: {job: a, volume: data}
  - expect: {call: NodeStageVolume, request: {volume_context.share: /exports/data}}
