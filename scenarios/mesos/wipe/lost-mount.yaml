name: A wipe of a target that is no longer mounted
about: >
  Mesos trusts a checkpoint of PUBLISHED from this boot, and never looks at the mount. If the mount
  has gone, the wipe empties the bare directory and the data survives. Found on the model, and not
  confirmed on a real agent.
links: [https://github.com/apache/mesos/commit/33d1aeaba]
system: mesos
requires: ">=1.6.0"  # The target has had this path since 1.6.
plugin: {create: false}
volumes: [{id: lun, external_id: lun-7, preprovisioned: true}]
steps:
  - create: {volume: lun}
  - run: {job: a, volume: lun}
  - write: {job: a, file: secret, data: private}
  - stop: {job: a}
  - unmount: {path: mounts/lun-7/target}
  - delete: {volume: lun}
  - create: {volume: lun}
  - run: {job: b, volume: lun}
known_bugs:
  - breaks: stale-data
    step: 8
    then: []
    symptom: When the mount has gone, a wipe empties the bare directory and the data survives
