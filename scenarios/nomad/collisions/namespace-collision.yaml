name: Same volume ID in two namespaces
about: >
  Before 1.8.0 the staging path leaves out the namespace. The second job finds that path mounted,
  skips NodeStageVolume, and is given the first job's data. Both jobs look healthy.
links: [https://github.com/hashicorp/nomad/issues/18741]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes:
  - {id: data, namespace: prod}
  - {id: data, namespace: dev}
steps:
  - run: {job: api, volume: prod/data}
  - write: {job: api, file: secret, data: prod only}
  - run: {job: test, volume: dev/data}
  - expect: {job: test, file: secret, errno: ENOENT}
  - stop: {job: api}
  - stop: {job: test}
known_bugs:
  - versions: "<1.6.11 || >=1.7.0 <1.7.8"
    breaks: wrong-volume
    then: [path-collision, publish-unstaged, expect, wrong-path, detach-while-mounted]
    link: https://github.com/hashicorp/nomad/pull/20532
    symptom: A job is given the volume with the same ID in another namespace
    workaround: ../workarounds/unique-ids.yaml
  # What other bugs do to it on older releases:
  - {versions: ">=1.8.12 <1.8.18 || >=1.9.8 <1.10.6", breaks: overlapping-calls, step: 6,
     then: [], sometimes: true,
     symptom: "Mounts and unmounts of one volume overlap on a node",
     impact: data, link: "https://github.com/hashicorp/nomad/pull/26832"}
  - {versions: ">=0.11.2 <0.12.2", breaks: unpublish-while-running, step: 6,
     then: [], sometimes: true,
     symptom: "When allocations stop together, one is unmounted before its task has exited"}
