#!/usr/bin/env bats
# The cases of e2e/verdicts.bats, on a binary.
# bats file_tags=bulk

load nomad
load ../e2e/cli

@test "each case gives its verdict" {
  need_release 1.7.7
  old=$NOMAD
  need_release 1.11.3
  run -1 "$STAGESIM" run "$ROOT/tests/data/cases" --nomad "$NOMAD" --old-nomad "$old" --json r.json
  jq -e '.runs | length == 18 and all(.status | IN("passed", "reproduced", "failed")) and
         all((.status == "failed") == (.file | contains("must-fail")))' r.json
  jq -e '.runs[] | select(.file | endswith("blame.yaml")).violations[0].message |
         contains("for job web.0 ")' r.json
}

@test "an agent that panics fails the run" {
  need_release 1.11.3
  # shellcheck disable=SC2016
  printf '%s\n' '#!/bin/sh' '[ "$1" = version ] && echo "Nomad v9.0.0" && exit' \
    '[ "$1" = agent ] && ! mkdir started && echo "panic: corrupt state" && exit 2' \
    "exec '$NOMAD' \"\$@\"" >panicking
  chmod +x panicking
  # The pinned node brings the real binary into the sandbox.
  echo '{nodes: [n1, {name: n2, version: 1.11.3}], steps: [restart: n1]}' >a.yaml
  run -1 "$STAGESIM" run a.yaml --nomad panicking --old-nomad "$NOMAD" --json r.json
  jq -e '.runs[0].violations | map([.rule, .step, .message]) == [["system-crash", 1,
         "the client exited with status 2, after panic: corrupt state"]]' r.json
}
