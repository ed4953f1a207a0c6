name: A shared volume stays attached until its slowest user has stopped
about: >
  Before it detaches, the server looks for other users on the node, but passes over any that it has
  told to stop. The first job's task is still running when the second's release detaches the volume.
links: [https://github.com/hashicorp/nomad/pull/26831]
tags: [explored]
versions: [1.11.3]
requires: ">=1.1.0"  # Jobs name their modes from 1.1.0.
volumes: [{id: data}]
steps:
  - run: {job: a, volume: data, access_mode: multi-node-multi-writer, stop_delay: 10s}
  - run: {job: b, volume: data, access_mode: multi-node-multi-writer}
  - stop: {job: a}
  - stop: {job: b}
known_bugs:
  - breaks: detach-while-mounted
    step: 4
    then: []
    symptom: A shared disk is detached while one of its users is still stopping
  # What other bugs do to it on older releases:
  - {versions: "<1.1.11 || >=1.1.13 <1.2.5 || >=1.2.7 <1.8.18 || >=1.9.0 <1.10.6", breaks: unpublish-while-running, step: 4,
     then: [],
     symptom: "When allocations stop together, one is unmounted before its task has exited"}
  - {versions: ">=1.1.11 <1.1.13 || >=1.2.5 <1.2.7", breaks: wrong-path, step: 4,
     then: [unpublish-while-running],
     symptom: "The server repeats an unmount with no modes, at a path that was never used",
     impact: minor, link: "https://github.com/hashicorp/nomad/pull/12387"}
