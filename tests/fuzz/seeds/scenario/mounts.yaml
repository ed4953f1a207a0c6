system: open
volumes: [{id: a, group: g}, "p[0]"]
steps:
  - run: {job: j, count: 2, volumes: [a, a, {volume: p, per_alloc: yes, as: q}, "group:g"]}
  - write: {job: j.1@2, volume: q, file: d/f, data: "x\ny"}
  - busy: {path: "<staging:a>/<j.0>"}
  - expect: {volume: a, claims: {j: taken}, resource: raw, publish: {n1: none}}
  - expect: {call: Probe, request: {secrets: {k: v}, mount_flags: [a, b]}, max: 1}
