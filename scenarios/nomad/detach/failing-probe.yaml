name: A volume is detached although its controller fails its probes
about: >
  A controller that fails a probe is not asked for its capabilities, and is reported with none. The
  server takes it for one that never attaches, and frees the claim without a detach.
links: [https://github.com/hashicorp/nomad/issues/18174]
versions: [1.7.7, 1.11.3]
requires: ">=0.11.1"  # 0.11.0 can stage no volume.
volumes: [data]
grace: 5s
steps:
  - run: {job: a, volume: data}
  - fail: {call: Probe, times: always}
  - wait: 45s
  - stop: a
known_bugs:
  - breaks: leaked-attachment
    then: []
    symptom: A volume that is released while its controller fails its probes stays attached
