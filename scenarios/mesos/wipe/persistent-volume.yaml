name: DESTROY wipes a persistent volume
about: The data of a destroyed persistent volume stayed on the disk, for its next user to read.
links: [https://issues.apache.org/jira/browse/MESOS-9544]
system: mesos
versions: [1.7.1, 1.7.2, 1.11.0]
plugin: {stage: false}  # As Mesos 1.5 needs.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, persistent: true}
  - write: {job: a, file: secret, data: private}
  - stop: {job: a}
  - destroy: {volume: data}
  - run: {job: b, volume: data, persistent: true}
  - expect: {job: b, file: secret, errno: ENOENT}
known_bugs:
  - versions: "<1.7.2"
    breaks: stale-data
    step: 5
    then: [expect]
    symptom: A destroyed persistent volume keeps its data, for the next user to read
