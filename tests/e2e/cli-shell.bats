#!/usr/bin/env bats
# `stagesim shell` on a model.
# shellcheck disable=SC2016 # The inner shell expands $STAGESIM_ROOT.

load common
load cli

mounts_at() {
  "$STAGESIM" shell a.yaml "$@" -- sh -c 'findmnt -rno TARGET | grep -c "^$STAGESIM_ROOT/n1/"' || :
}

@test "it pauses after the step given, by default the last" {
  need_fuse
  passing a >a.yaml
  [[ "$(mounts_at --at 0) $(mounts_at --at 1) $(mounts_at)" == "0 2 0" ]]
}

@test "the collision can be seen with cat" {
  need_fuse
  colliding | sed 's/namespace: prod/&, files: {owner: prod}/' >a.yaml
  look=(-- sh -c 'cat "$STAGESIM_ROOT"/n1/per-alloc/*/data/*/owner')
  run -0 "$STAGESIM" shell a.yaml "${look[@]}"
  [[ $output == prodprod ]]
  run -0 "$STAGESIM" shell a.yaml --target nomad@1.9.7 "${look[@]}"
  [[ $output == prod ]]
}

@test "it exits with the command's status" {
  need_fuse
  failing a >a.yaml
  run -0 "$STAGESIM" shell a.yaml -- true
  run -42 "$STAGESIM" shell a.yaml -- sh -c 'exit 42'
  run -143 "$STAGESIM" shell a.yaml -- sh -c 'kill -TERM $$'
  run -126 "$STAGESIM" shell a.yaml -- ./a.yaml
  run -127 "$STAGESIM" shell a.yaml -- no-such-program
}

@test "the command has the caller's folder, environment and input" {
  need_fuse
  passing a >a.yaml
  echo in | WORD=kept "$STAGESIM" shell a.yaml -- sh -c 'echo "$(cat) $WORD" >seen'
  [[ $(<seen) == "in kept" ]]
}

@test "without a command it starts the user's shell, with job control" {
  need_fuse
  passing a >a.yaml
  run -7 on_terminal "HOME=. SHELL=/bin/bash '$STAGESIM' shell a.yaml --at 1" \
    <<<'echo "flags=$-"; ls "$STAGESIM_ROOT/n1"; exit 7'
  [[ $output == *"Paused after step 1: run:"*staging* && $output =~ flags=[a-zA-Z]*m ]]
}

@test "it needs one scenario, one version and a step that exists" {
  need_fuse
  { passing a && echo --- && passing b 'versions: [1.7.7, 1.9.7]'; } >a.yaml
  run -2 "$STAGESIM" shell a.yaml -- true
  [[ $output == *--document* ]]
  run -0 "$STAGESIM" shell a.yaml --document 2 -- true
  [[ $output == *"using nomad@1.7.7"* ]]
  run -2 "$STAGESIM" shell a.yaml --document 1 --target nomad@1.7.7 --target nomad@1.9.7 -- true
  run -2 "$STAGESIM" shell a.yaml --document 1 --at 3 -- true
  [[ $output == *"from 0 to 2"* ]]
}

@test "it refuses the memory disk" {
  passing a >a.yaml
  run -2 "$STAGESIM" shell a.yaml --disk memory -- true
  [[ $output == *"only on the fuse disk"* ]]
}
