#!/usr/bin/env bats
# A command that tested nothing does not say that all is well.

load common
load cli

@test "if every run is skipped, the status is 2 with the reason, and reports are written" {
  passing a 'versions: [1.9.7]' 'requires: ">=1.8.0"' >a.yaml
  run -2 --separate-stderr "$STAGESIM" run a.yaml --target nomad@1.7.7 --json report.json
  # shellcheck disable=SC2154
  [[ $stderr == *"every selected run was skipped: requires >=1.8.0" ]]
  [[ $(jq -r '.runs[].status' report.json) == skipped ]]
  run -2 "$STAGESIM" run a.yaml --target nomad@1.7.7 --shard 1/1
}

@test "one run that is made is enough, and a shard of several may have only skips" {
  passing a 'versions: [1.9.7]' 'requires: ">=1.8.0"' >a.yaml
  run -0 "$STAGESIM" run a.yaml --target nomad@1.7.7 --target nomad@1.9.7
  run -0 "$STAGESIM" run a.yaml --target nomad@1.7.7 --target nomad@1.9.7 --shard 1/2
  [[ $output == skipped* ]]
}

@test "the same holds on binaries, and for compare" {
  need_fuse
  fake_nomad 1.9.7
  passing a 'nodes: [{name: n1, version: 1.7.7}]' >a.yaml
  passing b 'switches: {ns_staging: false}' >b.yaml
  for command in run compare; do
    run -2 "$STAGESIM" "$command" . --nomad nomad-1.9.7
    [[ $output == *"was skipped; the first: needs a Nomad 1.7.7 binary"* ]]
  done
}
