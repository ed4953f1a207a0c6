name: One backend volume under two IDs on one node
about: >
  Claims and staging paths go by Nomad's ID, not by the storage behind it. The volume is staged
  twice, and when the job on one ID stops, it is detached from the node beneath the job on the other.
links: [https://github.com/kubernetes/kubernetes/issues/105899]
versions: [1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes:
  - {id: data, external_id: disk-1}
  - {id: alias, external_id: disk-1}
steps:
  - run: {job: a, volume: data}
  - run: {job: b, volume: alias}
  - stop: {job: a}
  - expect: {volume: alias, attached: [n1]}
known_bugs:
  - breaks: double-staging
    step: 2
    then: []
    symptom: One disk under two IDs is staged twice on a node
  - breaks: detach-while-mounted
    then: [expect]
    symptom: With one disk under two IDs, stopping one job detaches it from the other
  # What other bugs do to it on older releases:
  - {versions: ">=1.0.17 <1.1.0 || >=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 3,
     then: [],
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
