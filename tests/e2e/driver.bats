#!/usr/bin/env bats
# --driver: the description file, the driver's process, and a real driver under the models.
# shellcheck disable=SC2016 # stagesim or the inner shell expands these.

load common
load cli
load ../driver/driver

# Writes ./a.yaml, a life cycle that keeps a file. Its arguments are more lines.
life_cycle() {
  printf '%s\n' "$@" 'volumes: [{id: data, files: {etc/given: yes}}]' 'steps:' \
    '  - run: {job: web, volume: data}' '  - expect: {job: web, file: etc/given, data: yes}' \
    '  - write: {job: web, file: note, data: kept}' '  - stop: web' \
    '  - run: {job: web, volume: data}' '  - expect: {job: web, file: note, data: kept, within: 1m}' \
    '  - stop: web' >a.yaml
}

# refuses TEXT MESSAGE
refuses() {
  life_cycle
  echo "$1" >driver.yaml
  run -2 "$STAGESIM" check a.yaml --driver driver.yaml
  [[ $output == *"$2"* ]]
}

@test "a mistake in the description is named, with its place" {
  refuses 'comand: [x]' 'driver.yaml:1:1: unknown key "comand"'
  refuses 'env: {A: b}' 'needs "command"'
  refuses 'command: []' '"command" cannot be empty'
  refuses 'command: [x, "${SOCK}"]' 'driver.yaml:1:14: unknown variable ${SOCK}'
  refuses 'command: ./x --verbose' 'one entry for each word'
  refuses '{command: x, show: nowhere}' 'nowhere: No such file'
  refuses '{command: x, show: /tmp}' 'the sandbox has its own /tmp'
  refuses '{command: x, state: sharde}' 'did you mean "shared"'
  refuses '{command: x, files: {../up: text}}' 'driver.yaml:1:22'
  refuses '' 'one map, with at least "command"'
}

@test "a scenario cannot name a program" {
  life_cycle 'driver: driver.yaml'
  run -2 "$STAGESIM" run a.yaml
  life_cycle 'plugin: {command: [touch, ran]}'
  run -2 "$STAGESIM" run a.yaml
}

@test "the schema accepts the examples, and not a mistake" {
  "$STAGESIM" schema driver >schema.json
  validate='import json, sys, jsonschema, yaml
jsonschema.validate(yaml.safe_load(open(sys.argv[1])), json.load(open("schema.json")))'
  /usr/bin/python3 -c "$validate" "$ROOT/examples/host-path.yaml"
  /usr/bin/python3 -c "$validate" "$ROOT/examples/democratic-csi.yaml"
  echo '{command: [x], state: both}' >bad.yaml
  run -1 /usr/bin/python3 -c "$validate" bad.yaml
}

@test "a life cycle passes under the models, and as an ordinary user" {
  need_fuse
  describe_driver
  # No release of Swarm stages and unstages as CSI says.
  for system in '{system: swarm, switches: {make_staging_dir: true, always_unstage: true}}' '{system: nomad}'; do
    life_cycle "<<: $system"
    [[ $(each_run '.status, .driver' a.yaml --driver driver.yaml) == "passed driver.yaml" ]]
  done
  cp "$TEST_DRIVER" .
  TEST_DRIVER=./test-driver describe_driver
  chmod -R a+rX .
  "$ROOT/tests/e2e/unprivileged.sh" "$STAGESIM" run a.yaml --driver driver.yaml
}

@test "files, environment, secrets and a separate controller reach the driver" {
  need_fuse
  life_cycle
  mkdir 'my tools' && cp "$TEST_DRIVER" 'my tools/driver'
  cat >driver.yaml <<'END'
command: [sh, start, --only=node]
controller: [sh, "${FILES}/start", --only=controller]
env: {NAME: "id-${NODE}"}
show: my tools
secrets: {token: opensesame}
files:
  start: exec "${HERE}/my tools/driver" --state=${STATE} --node-id=$${NAME} --token=opensesame "$@"
END
  "$STAGESIM" run a.yaml --driver driver.yaml
}

@test "a secret that the driver prints is in no report or log" {
  need_fuse
  life_cycle
  printf '%s\n' "command: $(driver_command --token=right)" 'secrets: {token: opensesame}' >driver.yaml
  run -3 "$STAGESIM" run a.yaml --driver driver.yaml --logs logs --json report.json
  [[ $output == *"UNAUTHENTICATED"*"the token *** is wrong"* && $output != *opensesame* ]]
  grep -q 'the token \*\*\* is wrong' logs/*/driver-n1.log
  run -1 grep -r opensesame logs report.json
}

# ends_in_error TEXT...: the reason has each text.
ends_in_error() {
  life_cycle
  run -3 "$STAGESIM" run a.yaml --driver driver.yaml --logs logs --json report.json
  for text; do
    [[ $(jq -r '.runs[0] | .status + ": " + .reason' report.json) == error:*"$text"* ]]
  done
}

@test "a driver that is missing, exits, never listens or never answers is an error" {
  need_fuse
  echo 'command: ./nowhere' >driver.yaml
  ends_in_error "nowhere: No such file"
  echo 'command: [sh, -c, "echo no licence; exit 7"]' >driver.yaml
  ends_in_error "exited with status 7" "no licence"
  echo '{command: [sleep, "600"], timeout: 100ms}' >driver.yaml
  ends_in_error 'did not listen on ${SOCKET} within 100ms'
  describe_driver --fault=exit-on-publish
  ends_in_error "exited with status 3" "giving up"
  describe_driver --fault=hang-on-publish
  echo 'timeout: 3s' >>driver.yaml
  ends_in_error "did not answer NodePublishVolume within 3s" "is listening"
}

# skips REASON STEP [DRIVER_ARGUMENT...]
skips() {
  printf '%s\n' 'nodes: [n1, n2]' 'volumes: [data]' "steps: [$2]" >a.yaml
  echo "command: $(driver_command "${@:3}")" >driver.yaml
  [[ $(each_run '.status, .reason' a.yaml --driver driver.yaml) == "skipped $1"* ]]
}

@test "a scenario that needs what the driver lacks is skipped, with the reason" {
  need_fuse
  skips "needs NodeStageVolume" '{hold: NodeStageVolume}' --no-stage
  skips "needs ControllerExpandVolume" '{expand: {volume: data, capacity: 2GiB}}'
  skips "needs a block volume" '{run: {job: a, volume: data, attachment_mode: block-device}}'
  skips "needs the access mode" '{run: {job: a, volume: data, access_mode: multi-node-multi-writer}}' \
    --single-node
  skips "needs volume data on n2" '{run: {job: a, volume: data, node: n2}}'
  skips "needs volume data to have been published" '{break: {volume: data, errno: EIO}}'
}

@test "each report says who is at fault" {
  need_fuse
  life_cycle
  describe_driver --fault=skip-unmount
  run -1 "$STAGESIM" run a.yaml --driver driver.yaml --logs logs --junit junit.xml --tap report.tap
  [[ $output == *"(the driver's fault)"* && $output == *"--driver driver.yaml"* ]]
  grep -q "the driver.*s fault" junit.xml
  grep -q "the driver's fault" report.tap

  # Nomad hands the driver a path that is taken, and is not forgiven by its refusal.
  colliding >b.yaml
  describe_driver
  [[ $(each_run '.violations[0].rule, (.violations | map(.at_fault) | unique[])' b.yaml \
    --driver driver.yaml --logs logs) == "path-collision orchestrator" ]]
}

@test "an injected false success is not held against the driver" {
  need_fuse
  describe_driver
  printf '%s\n' 'volumes: [data]' 'steps:' '  - fail: {call: NodePublishVolume, code: OK}' \
    '  - run: {job: web, volume: data}' >a.yaml
  run -0 each_run '.violations[].rule' a.yaml --driver driver.yaml --logs logs
  [[ $output == wrong-volume ]]
}

@test "a shell sees the driver's mounts, and a driver only its own node" {
  need_fuse
  describe_driver
  printf '%s\n' 'nodes: [n1, n2]' 'volumes: [{id: data, files: {note: hello}}]' \
    'steps: [{run: {job: web, volume: data, node: n2, read_only: true}}]' >a.yaml
  PRIVATE=1 run -0 "$STAGESIM" shell a.yaml --driver driver.yaml -- sh -c '
    cat "$STAGESIM_ROOT"/n2/per-alloc/*/*/*/note; echo
    touch "$STAGESIM_ROOT"/n2/per-alloc/*/*/*/note 2>/dev/null || echo read-only
    for driver in $(grep -lx test-driver /proc/[0-9]*/comm | xargs dirname); do
      echo "$(grep -c per-alloc "$driver/mountinfo")" "$(grep -c PRIVATE "$driver/environ")" \
        "$(sed -n "s/^ *\([^ ]*\):.*/\1/p" "$driver/net/dev" | xargs)"
    done | sort'
  [[ $output == $'hello\nread-only\n0 0 lo\n1 0 lo' ]]
}

@test "a plugin step kills all that the driver started" {
  need_fuse
  cat >driver.yaml <<END
command: [sh, -c, 'setsid sleep 600 & exec "\$0" "\$@"', $(driver_command | tr -d '[]')]
show: "$TEST_DRIVER"
END
  printf '%s\n' 'volumes: [data]' 'steps: [{run: {job: web, volume: data}}, {plugin: stop}]' >a.yaml
  count='cat /proc/[0-9]*/comm | grep -cxE "test-driver|sleep|setsid|sh"'
  [[ $("$STAGESIM" shell a.yaml --driver driver.yaml --at 1 -- bash -c "$count") == 2 ]]
  [[ $("$STAGESIM" shell a.yaml --driver driver.yaml --at 2 -- bash -c "$count") == 0 ]]
}

is_running() {
  pgrep -f -- "--token=$1" >/dev/null
}

has_ended() {
  ! is_running "$1"
}

@test "no driver outlives a kill -9" {
  need_fuse
  life_cycle
  name=$(basename "$BATS_RUN_TMPDIR")
  describe_driver --fault=hang-on-publish "--token=$name"
  echo "secrets: {token: $name}" >>driver.yaml
  "$STAGESIM" run a.yaml --driver driver.yaml 3>&- &
  eventually is_running "$name"
  kill -KILL $!
  eventually has_ended "$name"
}
