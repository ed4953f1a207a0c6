name: Jobs scale, crash, complete and move, whatever they and their volumes are called
system: kubernetes
nodes: [n1, n2]
volumes:
  - {id: "Data[0]", namespace: Prod}
  - {id: "Data[1]", namespace: Prod}
  - {id: data, namespace: dev, access_mode: multi-node-reader-only, files: {a/b: text}}
steps:
  - eligible: {node: n2, enable: false}
  - run: {job: My DB, volume: Prod/Data, per_alloc: true, sub_path: rows, count: 2}
  - expect: {job: My DB, node: n1, state: running}
  - expect: {job: My DB.1, sees: "Prod/Data[1]"}
  - run: {job: My DB, volume: Prod/Data, per_alloc: true, sub_path: rows}
  - expect: {volume: "Prod/Data[1]", attached: [], claims: []}
  - crash: My DB
  - expect: {job: My DB@1, state: running, within: 1m}
  - run: {job: report, volume: dev/data, batch: true, node: n2, read_only: true}
  - expect: {job: report, state: pending}
  - eligible: n2
  - expect: {job: report, file: a/b, data: text, within: 1m}
  - expect: {call: ControllerPublishVolume, request: {access_mode: multi-node-reader-only}}
  - exit: report
  - expect: {job: report, state: complete, within: 1m}
  - expect: {volume: dev/data, attached: [], within: 1m}
