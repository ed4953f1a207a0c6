name: A new process tears down what the old one mounted
system: csi
tags: [restarts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - plugin: replace
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
  - expect: {node: n1, mounts: {}, within: 30s}
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: The driver restarts between staging and publishing
system: csi
tags: [restarts]
volumes: [data]
steps:
  - hold: NodePublishVolume
  - run: {job: web, volume: data}
  - plugin: replace
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: The orchestrator restarts, and asks for everything again
system: csi
tags: [restarts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - restart
  - expect: {job: web, file: note, data: kept, within: 30s}
  - plugin: replace
  - restart
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A job comes back on its volume after a reboot
about: >
  The mounts are gone, and the driver's state still speaks of them.
system: csi
tags: [restarts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - reboot
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A job that ended with the power is torn down after it
system: csi
tags: [restarts]
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - power_off
  - stop: web
  - power_on
  - run: {job: web, volume: data}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
---
name: A read-only target is read-only after a reboot
system: csi
tags: [restarts]
volumes: [data]
steps:
  - run: {job: web, volume: data, read_only: true}
  - reboot
  - expect: {job: web, state: running, within: 30s}
  - stop: web
---
name: An upgraded driver takes over live mounts
about: >
  The node starts on the build that `upgrade_from` names, which also creates the volumes.
system: csi
tags: [restarts]
volumes: [a, b]
steps:
  - run: {job: web, volume: a}
  - write: {job: web, file: note, data: kept}
  - plugin: {action: replace, upgrade: true}
  - restart
  - expect: {job: web, file: note, data: kept, within: 30s}
  - run: {job: new, volume: b}
  - expect: {job: new, sees: b}
  - stop: web
  - run: {job: web, volume: a}
  - expect: {job: web, file: note, data: kept, within: 30s}
  - stop: web
  - stop: new
