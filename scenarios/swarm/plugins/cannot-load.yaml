name: A volume is created and mounted
about: >
  From 26.1.0 to 28.1.1 Docker hands SwarmKit each plugin in a wrapper that hides its socket. No CSI
  plugin can be loaded, so a volume stays pending for good, and the log fills with "does not
  implement PluginAddr".
links:
  - https://github.com/moby/moby/issues/48133
  - https://github.com/moby/moby/pull/49961
system: swarm
versions: [26.1.5, 28.2.0]
steps:
  - create: {id: data}
  - expect: {volume: data, exists: true, within: 1m}
  - run: {job: a, volume: data}
  - expect: {job: a, state: running, within: 1m}
known_bugs:
  - versions: ">=26.1.0 <28.2.0"
    breaks: expect
    step: 2
    then: [job-not-running]
    symptom: No CSI plugin can be loaded, so no volume is created or mounted
    impact: outage
