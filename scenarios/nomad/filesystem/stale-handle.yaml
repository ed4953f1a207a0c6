name: A job can be restarted on a volume that has gone stale
about: >
  While the file server gives ESTALE, Nomad cannot examine the staging path. It fails the new job
  rather than replace the mount.
links: [https://github.com/kubernetes-csi/csi-driver-smb/issues/419]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [{id: data, files: {state: kept}}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer}
  - break: {volume: data, errno: ESTALE}
  - expect: {job: a, file: state, errno: ESTALE}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - heal:
  - expect: {job: a, file: state, data: kept}
  - expect: {job: b, state: running}
known_bugs:
  - breaks: expect
    step: 7
    then: []
    symptom: New jobs fail on a staging mount that gives ESTALE, and it is not replaced
    impact: outage
  # What other bugs do to it on older releases:
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 4, then: [],
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
