#!/usr/bin/env bats
# Help, bad usage, and the commands that only print.

load common
load cli

commands() {
  "$STAGESIM" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'
}

@test "--version and --help go to standard output" {
  run -0 --separate-stderr "$STAGESIM" --version
  [[ $output =~ ^stagesim\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
  run -0 --separate-stderr "$STAGESIM" --help
  [[ $output == Usage:*"Exit status:"* ]]
}

@test "no arguments is bad usage" {
  run -2 --separate-stderr "$STAGESIM"
  [[ -z $output && ${stderr:?} == Usage:* ]]
}

@test "every command has help that fits a terminal" {
  [[ $(commands | wc -l) -ge 10 ]]
  for command in $(commands); do
    run -0 "$STAGESIM" "$command" --help
    [[ $output == "Usage: stagesim $command"*Example:* ]]
    [[ $output == "$("$STAGESIM" help "$command")" ]]
    [[ $(grep -v '^  stagesim ' <<<"$output" | wc -L) -le 80 ]]
  done
}

@test "the manual names every command and option" {
  for command in $(commands); do
    grep -q "^| \`${command}[ \`]" "$ROOT/docs/commands.md"
    for option in $("$STAGESIM" help "$command" | grep -oP '^  \K--[a-z-]+'); do
      grep -qrw -e "$option" "$ROOT/docs" || { echo "$option is missing" && false; }
    done
  done
}

@test "near misses get a suggestion" {
  run -2 "$STAGESIM" chekc x
  [[ $output == *'did you mean "check"?' ]]
  run -2 "$STAGESIM" run --jnuit=x.xml x
  [[ $output == *'did you mean "--junit"?' ]]
  run -2 "$STAGESIM" explain wrong-volme
  [[ $output == *'did you mean "wrong-volume"?' ]]
  run -2 "$STAGESIM" versions nomda
  [[ $output == *'did you mean "nomad"?' ]]
}

@test "a bad option is refused by name, and nothing runs" {
  passing a >a.yaml
  while read -ra words; do
    run -2 --separate-stderr "$STAGESIM" run a.yaml "${words[@]}"
    [[ -z $output && $stderr == *"${words[0]}"* ]]
  done <<'END'
--seed -1
--seed 1x
--seed 1 --seed 2
--seed
--repeat 0
--jobs 0
--shard 0/2
--shard 3/2
--shard 2
--filter (
--disk floppy
--disk memory --nomad /bin/true
--old-nomad /bin/true
--timeout 5
--document 0
--target 1.9.7
--target kubernetes@1.30
--target nomad@9.9.9
--target nomad@new
--json --verbose
--logs /dev/null/logs
--at 1
END
}

@test "operands are counted" {
  run -2 "$STAGESIM" check
  [[ $output == *"check needs PATH..."* ]]
  run -2 "$STAGESIM" schema driver extra
  [[ $output == *'unexpected argument "extra"'* ]]
  run -2 "$STAGESIM" compare x.yaml
  [[ $output == *"needs --nomad"* ]]
}

@test "a file may start with a dash, after --" {
  passing a >-a.yaml
  run -0 "$STAGESIM" check -- -a.yaml
}

@test "explain lists the rules, and explains each" {
  rules=$("$STAGESIM" explain | grep -oP '^[a-z-]+')
  [[ $(wc -l <<<"$rules") -ge 20 ]]
  for rule in $rules; do
    run -0 "$STAGESIM" explain "$rule"
    [[ $output == "$rule"*"Broken when"*Harm* ]]
  done
  run -0 "$STAGESIM" explain Duplicate_Detach
  [[ ${lines[0]} == "duplicate-detach (a warning"* ]]
}

@test "versions lists every system, and says which switches a release has" {
  run -0 "$STAGESIM" versions
  [[ $output == nomad:*ns_staging*swarm:*mesos:* ]]
  "$STAGESIM" versions nomad@1.7.7 | grep -E '^  ns_staging +off '
  "$STAGESIM" versions nomad@1.8.0 | grep -E '^  ns_staging +on '
}

@test "schema prints JSON" {
  "$STAGESIM" schema | jq -e '."$schema"'
}

@test "a target that was never released, or never compared with a binary, is said to be so" {
  passing a >a.yaml
  run -0 "$STAGESIM" run a.yaml --disk memory --target nomad@1.7.99 --target nomad@1.8.4
  [[ $output == *"Nomad 1.7.99 was never released"*"Nomad 1.8.4 "*"never compared with a binary"* ]]
  run -0 "$STAGESIM" run a.yaml --disk memory --target nomad@1.7.7
  [[ $output != *never* ]]
  run -0 "$STAGESIM" versions nomad@1.7.99
  [[ $output == *"never released"*"From 1.6.11 (Enterprise), 1.7.8 (Enterprise), 1.8.0"* ]]
}

@test "list shows place, name, versions and tags" {
  { passing a 'versions: [1.7.7, 1.9.7]' 'tags: [x, y]' && echo --- && passing b; } >a.yaml
  run -0 "$STAGESIM" list a.yaml --tag x
  [[ $output == "a.yaml:1: a (nomad 1.7.7, 1.9.7) [x, y]" ]]
}

@test "list without a path lists the library" {
  run -0 "$STAGESIM" list
  [[ $output == "$("$STAGESIM" list "$(realpath "$ROOT/scenarios")")" ]]
}

@test "names stay text on the terminal" {
  failing '"a\e[31m\rb"' >$'\e[1m.yaml'
  for command in list run; do
    run "$STAGESIM" "$command" .
    [[ $output == *31m* && $output != *$'\e'* && $output != *$'\r'* ]]
  done
  run -2 "$STAGESIM" check $'\e[2J.yaml'
  [[ $output == *2J* && $output != *$'\e'* ]]
}

@test "output that cannot be written is an error" {
  # shellcheck disable=SC2016
  run -3 sh -c '"$0" schema >/dev/full' "$STAGESIM"
  [[ $output == *"cannot write to standard output"* ]]
}

@test "doctor passes a machine that can mount, and says how to mend one that cannot" {
  need_fuse
  run -0 "$STAGESIM" doctor
  [[ $output == *container*/dev/fuse*namespaces*"ok    FUSE disk"*"ok    sealed sandbox"* ]]
  run -3 without_fuse "$STAGESIM" doctor
  [[ $output == *FAIL*"to mend:"*"--disk memory"* ]]
}

@test "doctor checks binaries" {
  need_fuse
  fake_nomad 1.9.7
  run -0 "$STAGESIM" doctor --nomad ./nomad-1.9.7
  [[ $output == *"./nomad-1.9.7 is Nomad 1.9.7"* ]]
  run -3 "$STAGESIM" doctor --nomad /bin/true
  [[ $output == *"FAIL  Nomad binary"* ]]
}
