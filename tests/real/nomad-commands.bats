#!/usr/bin/env bats
# `compare`, `shell` and --logs with real binaries.
# shellcheck disable=SC2016 # The inner shell expands $STAGESIM_ROOT.

load nomad
load ../e2e/cli

@test "compare fails on a difference, and on nothing else" {
  need_release 1.7.7
  # It claims to be a release with other staging paths. The pinned node brings the real one along.
  printf '%s\n' '#!/bin/sh' '[ "$1" = version ] && echo "Nomad v1.9.7" && exit' \
    "exec '$NOMAD' \"\$@\"" >impostor
  chmod +x impostor
  failing a 'nodes: [n1, {name: n2, version: 1.7.7}]' | sed 's/volume: data/&, node: n1/' >a.yaml

  run -1 "$STAGESIM" compare a.yaml --nomad "$NOMAD" --nomad impostor --logs logs --junit r.xml \
    --json r.json
  [[ $(runs_of real <r.json) == $'a.yaml 1.7.7 failed\na.yaml 1.9.7 failed' ]]
  [[ $output == agree*1.7.7*differ*1.9.7*NodeStageVolume*staging/default/data*staging/data* ]]
  [[ $output == *"1 agreed, 1 differed" ]]
  [[ $(xmllint --xpath 'count(//testcase)' r.xml) == 4 ]]
  [[ $(xmllint --xpath 'count(//failure)' r.xml) == 1 ]]
}

@test "only the failed run's logs reach the host" {
  need_release 1.9.7
  passing good >good.yaml
  failing bad >bad.yaml
  mkdir tmp
  TMPDIR=$PWD/tmp run -1 "$STAGESIM" run . --nomad "$NOMAD" --logs logs --json r.json
  [[ $(runs_of real <r.json) == $'./bad.yaml 1.9.7 failed\n./good.yaml 1.9.7 passed' ]]
  kept=$(echo logs/*)
  [[ $kept == logs/bad-1.9.7-?????? && $output == *"$kept"* && -z $(ls -A tmp) ]]
  grep -rq "Nomad agent started" "$kept"
}

@test "a shell has the mounts and the nomad command, and the cluster goes on meanwhile" {
  need_release 1.9.7
  passing a >a.yaml
  cat >look.sh <<'END'
mounts() { findmnt -rno TARGET | grep -c "^$STAGESIM_ROOT/n1/"; }
echo "mounts: $(mounts)"
nomad volume status
nomad job stop -detach web
while [ "$(mounts)" != 0 ]; do sleep 0.1; done
exit 9
END
  run -9 "$STAGESIM" shell a.yaml --at 1 --nomad "$NOMAD" -- timeout 120 sh look.sh
  [[ $output == "mounts: 2"*data*single-node-writer* ]]
}
