name: Following the event stream leaves a volume its secrets
about: >
  The event stream has had volumes since 1.10.0. It redacted the server's own record instead of a
  copy, so with any subscriber the plugin got no secrets. Model only: a binary is given no
  subscriber.
links:
  - https://github.com/hashicorp/nomad/issues/26766
  - https://github.com/hashicorp/nomad/pull/27176
tags: [model-only]
versions: [1.11.0, 1.11.1]
requires: ">=1.10.0"  # Before, the stream had no volumes.
switches: {event_subscriber: true}
steps:
  - register: {id: data, secrets: {token: abc}}
  - run: {job: a, volume: data}
  - expect: {call: NodeStageVolume, request: {secrets.token: abc}}
known_bugs:
  - versions: ">=1.10.0 <1.10.7 || 1.11.0"
    breaks: dropped-context
    step: 2
    then: [expect]
    symptom: A subscriber to the event stream makes volumes lose their secrets
    impact: outage
