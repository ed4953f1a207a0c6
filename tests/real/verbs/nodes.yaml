name: A reboot loses unsynced writes and mounts again
volumes: [data]
steps:
  - run: {job: a, volume: data}
  - write: {job: a, file: kept, data: x}
  - write: {job: a, file: lost, data: x, sync: false}
  - reboot: {node: n1}
  - expect: {job: a, state: running, file: kept, data: x}
  - expect: {job: a, file: lost, errno: ENOENT}
allow: [dropped-context] # See scenarios/nomad/restarts/reboot.yaml.
---
name: A node loses power and comes back
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: a, volume: data, node: n1}
  - power_off: {node: n1}
  - expect: {job: a@1, state: lost}
  - expect: {volume: data, claims: [a@1]}
  - power_on: {node: n1}
  - expect: {job: a@2, state: running, within: 70s}
---
name: A drain moves the job, and can end with the plugin
nodes: [n1, n2]
volumes: [data]
steps:
  - run: {job: a, volume: data, prefer: n1, access_mode: multi-node-multi-writer}
  # Stopping the plugin races the unmount; see scenarios/nomad/detach/drain.yaml.
  - drain: {node: n1, ignore_system: true}
  - expect: {job: a@2, state: running}
  - expect: {volume: data, attached: [n2]}
  - drain: {node: n1}
  - drain: {node: n1, enable: false}
  - run: {job: b, volume: data, node: n1, access_mode: multi-node-multi-writer}
  - expect: {job: b, state: running}
---
name: The plugin is replaced, and its mounts die
volumes: [data]
steps:
  - run: {job: a, volume: data}
  - write: {job: a, file: f, data: x}
  - plugin: {action: replace}
  - expect: {job: a, file: f, data: x}
  - plugin: {action: stop, mounts: die}
  - expect: {job: a, file: f, errno: ENOTCONN}
  - plugin: {action: start}
allow: [dead-mount]
---
name: Tasks outlive a restart, though the client forgets the volumes of one that was stopping
volumes: [one, two]
steps:
  - run: {job: a, volume: one}
  - run: {job: b, volume: two, stop_delay: 1h}
  - stop: {job: b}
  - restart: {node: n1}
  - expect: {job: a@1, state: running, sees: one}
  - expect: {job: b, state: stopping, sees: two}
  - crash: {job: b}
grace: 2s
known_bugs: [{breaks: leaked-mount, step: 8, then: [leaked-attachment, stuck-claim]}]
---
name: A job starts after a failover
volumes: [data]
steps:
  - parallel:
      - failover:
      - run: {job: a, volume: data}
  - expect: {job: a, state: running}
---
name: A job cannot stop while its restarted client waits for the plugin
volumes: [data]
steps:
  - run: {job: a, volume: data}
  - plugin: stop
  - restart: {until: agent}
  - stop: a
  - expect: {job: a, state: stopping, sees: data}
  - plugin: start
  - expect: {job: a, state: stopped, within: 20s}
allow: [leaked-attachment] # The server has not yet heard of the plugin, and skips the detach.
---
name: A short partition after an election heals
volumes: [data]
steps:
  - failover: {down: 1s}
  - partition: {until: cut}
  - heal
  - run: {job: a, volume: data}
  - expect: {job: a, state: running}
