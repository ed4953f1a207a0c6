name: DESTROY_DISK wipes a volume that the plugin cannot delete
about: The volume went back on offer as a RAW disk, with its last user's data still on it.
links: [https://issues.apache.org/jira/browse/MESOS-9540]
system: mesos
versions: [1.7.2, 1.7.3, 1.11.0]
plugin: {create: false, stage: false}
volumes: [{id: lun, external_id: lun-7, preprovisioned: true}]
steps:
  - create: {volume: lun}
  - run: {job: a, volume: lun}
  - write: {job: a, file: secret, data: private}
  - stop: {job: a}
  - delete: {volume: lun}
  - expect: {volume: lun, resource: {type: raw, id: lun-7, profile: none}}
  - create: {volume: lun}
  - run: {job: b, volume: lun}
known_bugs:
  - versions: "<1.7.3"
    breaks: stale-data
    step: 8
    then: []
    symptom: A destroyed disk goes back on offer with its last user's data
    link: https://issues.apache.org/jira/browse/MESOS-9540
