name: The attacher retries, across a restart of the controller manager
system: kubernetes
fixture: fixture.yaml
volumes: [data]
steps:
  - expect: {node: n1, path: plugins/left-over, exists: true}
  - fail: {call: ControllerPublishVolume, times: 2}
  - fail: {call: ControllerUnpublishVolume}
  - parallel: [failover: {down: 2s}, run: {job: web, volume: data}]
  - expect: {job: web, state: running, within: 60s}
  - expect: {call: ControllerPublishVolume, count: 3}
  - stop: web
  - expect: {call: ControllerUnpublishVolume, code: OK, count: 1, within: 30s}
