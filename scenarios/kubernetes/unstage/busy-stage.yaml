name: A volume that something else holds open stays attached until it is unstaged
about: >
  A process on the node keeps the staging mount busy, so each unstage fails until it lets go.
links: [https://github.com/longhorn/longhorn/issues/13603, https://github.com/dell/csm/issues/666]
system: kubernetes
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - busy: {path: "<staging:data>"}
  - stop: web
  - expect: {call: NodeUnstageVolume, code: INTERNAL, min: 2, within: 1m}
  - expect: {volume: data, attached: [n1]}
  - heal
  - expect: {volume: data, attached: [], within: 3m}
