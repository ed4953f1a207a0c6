#!/usr/bin/env bats
# A path of "-" is standard input.

load common
load cli

@test "run, check and list read standard input, once, beside files" {
  passing other >other.yaml
  run -0 "$STAGESIM" check - other.yaml - < <(passing piped)
  [[ $output == "2 valid scenarios in 2 files" ]]
  run -0 "$STAGESIM" list - <<<'steps: []'
  [[ $output == "<stdin>:1: stdin (nomad "* ]]
  [[ $(passing piped | each_run '.file, .name, .status' - --disk memory) == "<stdin> piped passed" ]]
}

@test "the replay command works on the same input" {
  { passing first && echo --- && failing second; } >input
  run -1 "$STAGESIM" run - --disk memory <input
  replay=$STAGESIM$(grep -o ' run - --document 2 .*' <<<"$output")
  run -1 sh -c "$replay --disk memory <input"
  [[ $output == *second* && $output != *first* ]]
}

@test "its fixture is relative to the current folder" {
  echo 'nodes: {n1: {dirs: [old]}}' >start.yaml
  run -0 "$STAGESIM" run - --disk memory \
    <<<'{fixture: start.yaml, steps: [expect: {path: old, exists: true}]}'
}

@test "errors say where they are" {
  run -2 "$STAGESIM" check - <<<'stepz: []'
  [[ $output == *'<stdin>:1:1: unknown key "stepz"'* ]]
  run -2 "$STAGESIM" run - </dev/null
  [[ $output == *"<stdin>:1:1: the file holds no scenario"* ]]
  run -2 "$STAGESIM" run - <<<'job "web" {}'
  [[ $output == *"this file is HCL"* ]]
}

@test "an interactive shell cannot share it" {
  run -2 "$STAGESIM" shell - <<<'steps: []'
  [[ $output == *"name a file"* ]]
}
