#!/usr/bin/env bats
# A --nomad binary that cannot do its part gives `error`, status 3 and the end of its output.
# bats file_tags=slow

load common
load cli

# Runs a scenario on ./nomad, and leaves the reason for its error in $output.
run_in_error() {
  need_fuse
  passing a >a.yaml
  run -3 --separate-stderr "$STAGESIM" run a.yaml --nomad ./nomad --logs logs --json -
  output=$(jq -er '.runs[0] | select(.status == "error") | .reason' <<<"$output")
}

# Makes a ./nomad that knows its version, and runs the shell command $1 as an agent.
agent_that() {
  # shellcheck disable=SC2016
  printf '%s\n' '#!/bin/sh' '[ "$1" = version ] && echo "Nomad v1.9.7" && exit' "$1" >nomad
  chmod +x nomad
}

@test "missing" {
  run_in_error
  [[ $output == *"nomad: No such file or directory" ]]
}

@test "not a program" {
  echo text >nomad
  run_in_error
  [[ $output == *"Permission denied" ]]
  chmod +x nomad
  run_in_error
  [[ $output == *"Exec format error" ]]
}

@test "not Nomad" {
  printf '%s\n' '#!/bin/sh' 'echo Consul v1.2.3' >nomad
  chmod +x nomad
  run_in_error
  [[ $output == *"is not Nomad"*"Consul v1.2.3" ]]
}

@test "exits" {
  agent_that 'seq 100; echo bad configuration >&2; exit 7'
  run_in_error
  [[ $output == "The server exited with status 7"*"100"*"bad configuration" ]]
  [[ $output != *" 50"* ]]
  [[ $(wc -l <logs/*/server.log) == 101 ]]
}

@test "crashes" {
  agent_that 'echo panic: oh no; kill -SEGV $$'
  run_in_error
  [[ $output == "The server died of signal 11"*"panic: oh no" ]]
}

@test "never becomes ready" {
  agent_that 'echo starting; exec sleep 1000'
  run_in_error
  [[ $output == "The server never became ready"*starting ]]
}
