name: A shared volume stays attached until its slowest user has stopped
about: >
  Before it detaches, the server looks for other users on the node, but passes over any that it has
  told to stop. The first job's task is still running when the second's release detaches the volume.
links: [https://github.com/hashicorp/nomad/pull/26831]
tags: [explored]
versions: [1.11.3]
requires: ">=1.11.0"  # Before that, the watcher also races to unmount a stopped job.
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
