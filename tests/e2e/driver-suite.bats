#!/usr/bin/env bats
# The driver suite: what passes it, and which rule each fault of the test driver breaks.

load common
load cli
load ../driver/driver

# Prints the statuses of the whole suite, each once.
statuses() {
  each_run .status "$@" | tr ' ' '\n' | sort -u | xargs
}

# breaks FAULT SCENARIO RULE: the first violation is that rule's, and all are the driver's.
breaks() {
  need_fuse
  describe_driver "--fault=$1"
  run -0 each_run '.violations[0].rule, (.violations | map(.at_fault) | unique[])' \
    --driver driver.yaml --filter "^$2"
  [[ $output == "$3 driver" ]]
}

@test "the strict simulated plugin passes" {
  [[ $(statuses "$ROOT/scenarios/driver" --disk memory) == passed ]]
}

@test "the test driver passes, and skips only what is for a driver that does not attach" {
  need_fuse
  describe_driver
  "$STAGESIM" run --driver driver.yaml --json report.json
  [[ $(jq '[.runs[] | select(.status == "passed")] | length' report.json) -ge 60 ]]
  [[ $(jq -r '[.runs[].reason // empty] | unique[]' report.json) == \
    "needs a driver without ControllerPublishVolume" ]]
  [[ $(jq '[.runs[].warnings[] | select(.at_fault == "driver")] | length' report.json) == 0 ]]
}

@test "so does one that neither stages nor attaches" {
  need_fuse
  describe_driver --no-stage --no-attach
  [[ $(statuses --driver driver.yaml --tag life-cycle --tag codes --tag restarts) == "passed skipped" ]]
}

@test "so does one that mounts beneath its staging path, unless it leaves that mount" {
  need_fuse
  describe_driver --stage-inside
  [[ $(statuses --driver driver.yaml --tag repeats) == passed ]]
  describe_driver --stage-inside --fault=skip-unmount
  [[ $(each_run '.violations[0].rule' --driver driver.yaml --filter "^Data outlives") == not-unmounted ]]
}

@test "OK without the mount" {
  breaks skip-mount "Data outlives an unstage" not-mounted
}

@test "OK without the unmount" {
  breaks skip-unmount "Data outlives an unstage" not-unmounted
}

@test "a kill between a mount and its record" {
  breaks trust-records "A kill during NodePublishVolume" not-unmounted
}

@test "a busy target that is passed over" {
  breaks ignore-errors "A busy target" not-unmounted
}

@test "another volume's data" {
  breaks any-mount "A publish on another volume's target" foreign-data
}

@test "read-only not honoured" {
  breaks ignore-readonly "A read-only target is read-only, and" read-only-ignored
}

@test "a repeat that fails, mounts again or creates again" {
  breaks refuse-repeat "NodeUnpublishVolume is repeated" not-idempotent
  breaks stack-mounts "NodeStageVolume is repeated" not-idempotent
  breaks random-ids "CreateVolume is repeated" not-idempotent
}

@test "a required code not given" {
  breaks delete-in-use "A volume in use" wrong-code
}

@test "data lost across an unstage or a reboot" {
  breaks wipe-on-unstage "Data outlives an unstage" lost-data
  breaks wipe-on-start "A job comes back" lost-data
}

@test "a teardown that can never finish" {
  breaks count-publishes "NodePublishVolume is repeated" stuck-teardown
}

@test "a target left behind" {
  breaks keep-target "Data outlives an unstage" leftover-target
}

@test "what CSI does not plainly forbid is a warning" {
  need_fuse
  warnings='.status, (.warnings[] | select(.at_fault == "driver") | .rule)'
  describe_driver --fault=ignore-flags
  [[ $(each_run "$warnings" --driver driver.yaml --filter "mount flag") == "passed ignored-mount-flag" ]]
  describe_driver --fault=unmount-any
  [[ $(each_run "$warnings" --driver driver.yaml --filter "^A stage on") == "passed foreign-unmount" ]]
}

@test "an upgrade starts on the old build, and ends on the new" {
  need_fuse
  printf '%s\n' "command: $(driver_command)" "upgrade_from: $(driver_command --fault=skip-mount)" >old.yaml
  printf '%s\n' "command: $(driver_command --fault=skip-mount)" "upgrade_from: $(driver_command)" >new.yaml
  echo "command: $(driver_command)" >none.yaml
  [[ $(each_run .cause.step --driver old.yaml --filter upgraded) == 1 ]]
  [[ $(each_run .cause.step --driver new.yaml --filter upgraded) == 6 ]]
  [[ $(each_run .reason --driver none.yaml --filter upgraded) == "needs an older build"* ]]
}
