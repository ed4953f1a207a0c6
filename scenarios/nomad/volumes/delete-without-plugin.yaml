name: Deleting a volume whose plugin is stopped is refused
about: >
  With the plugin job stopped, the server forgets that the volume needs a controller. The delete
  then used the missing plugin, and its handler panicked.
links:
  - https://github.com/hashicorp/nomad/issues/18235
  - https://github.com/hashicorp/nomad/pull/18234
versions: [1.5.6, 1.6.3, 1.11.3]
requires: ">=1.1.0"  # Before, Nomad neither created nor deleted volumes.
grace: 10s
steps:
  - create: {id: data}
  - plugin: stop
  - delete: {volume: data, refused: true, message: plugin}
  - expect: {volume: data, exists: true}
known_bugs:
  - versions: "<1.4.13 || >=1.5.0 <1.5.9 || >=1.6.0 <1.6.2"
    breaks: system-crash
    step: 3
    then: [expect]
    symptom: Deleting a volume whose plugin is stopped panics, and gets no answer
    impact: minor
