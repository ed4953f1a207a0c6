name: Removing a volume by force cleans up after it
about: >
  A forced removal drops Swarm's record and makes no CSI call. Nothing is left to unpublish the
  volume when its task goes, and the storage is never deleted.
links: [https://github.com/olljanat/csi-plugins-for-docker-swarm/issues/8]
system: swarm
requires: "<26.1.0 || >=28.2.0"  # Those between can use no plugin.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data}
  - delete: {volume: data, refused: true, message: still in use}
  - delete: {volume: data, force: true}
  - stop: {job: a}
  - expect: {volume: data, exists: false}
known_bugs:
  - breaks: expect
    step: 5
    then: [leaked-mount, leaked-attachment]
    symptom: A volume that is removed by force stays mounted, attached and in the storage
    impact: leak
