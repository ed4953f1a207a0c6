name: Stop a volume's jobs, and see that it has no claims, before you delete it
about: Nomad's own check comes after DeleteVolume, so the operator has to make it first.
links: [https://github.com/hashicorp/nomad/issues/13266]
tags: [workaround]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - stop: {job: a}
  - expect: {volume: data, claims: [], within: 5s}
  - delete: {volume: data}
  - expect: {volume: data, exists: false}
