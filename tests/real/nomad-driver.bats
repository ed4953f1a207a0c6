#!/usr/bin/env bats
# A real driver under real Nomad.

load nomad
load ../e2e/cli
load ../driver/driver

@test "a volume is created, used across a restart of the driver, and deleted" {
  need_release 1.11.3
  describe_driver
  cat >a.yaml <<'END'
volumes: [given]
steps:
  - create: {id: data}
  - run: {job: web, volumes: [data, given]}
  - write: {job: web, volume: data, file: note, data: kept}
  - plugin: replace
  - expect: {job: web, volume: data, file: note, data: kept}
  - expect: {job: web, volume: given, file: note, errno: ENOENT}
  - stop: web
  - expect: {volume: data, claims: [], within: 30s}
  - delete: data
  - expect: {volume: data, exists: false}
END
  "$STAGESIM" run a.yaml --driver driver.yaml --nomad "$NOMAD"
}
