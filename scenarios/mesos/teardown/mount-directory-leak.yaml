name: Mount directories go with their volume
about: DESTROY_DISK removed the target, but left the staging directory and its parent for good.
links: [https://issues.apache.org/jira/browse/MESOS-9568]
system: mesos
versions: [1.7.2, 1.7.3, 1.11.0]
plugin: {stage: false}  # As Mesos 1.5 needs.
steps:
  - create: {id: data, external_id: vol-1}
  - run: {job: a, volume: data}
  - stop: {job: a}
  - delete: {volume: data}
  - expect: {node: n1, path: mounts/vol-1, exists: false}
known_bugs:
  - versions: ">=1.6.0 <1.7.3"
    breaks: expect
    step: 5
    then: []
    symptom: The staging directory of a destroyed disk stays for good
    impact: minor
    link: https://issues.apache.org/jira/browse/MESOS-9568
