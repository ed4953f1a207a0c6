#!/usr/bin/env bats
# Which files are found, and which runs are made of them.

load common
load cli

@test "folders are searched in order, for .yaml and .yml" {
  mkdir -p d/b/deep d/.hidden
  passing 4 >d/c.yml
  passing 3 >d/b/deep/x.yaml
  passing 2 >d/a.yaml
  passing 1 >d/Z.YAML
  echo 'not: [a scenario' | tee d/notes.txt d/.hidden/x.yaml
  mkfifo d/pipe.yaml
  [[ $(each_run .name d) == "1 2 3 4" ]]
}

@test "paths run in the order given, each file once, even through a loop of links" {
  mkdir d
  passing a >d/a.yaml
  passing b >b.txt
  ln -s . d/loop
  [[ $(each_run .name b.txt d d/a.yaml ./b.txt) == "b a" ]]
}

@test "fixtures are not scenarios" {
  mkdir -p d/fixtures
  echo 'nodes: {n1: {dirs: [old]}}' | tee d/a-start.yaml d/fixtures/unused.yaml
  passing b 'fixture: a-start.yaml' >d/b.yaml
  run -0 "$STAGESIM" check d
  [[ $output == "1 valid scenario in 1 file" ]]
  run -0 "$STAGESIM" check d/*.yaml
}

@test "every bad file is reported, and nothing runs" {
  passing a >a.yaml
  passing b 'verions: [1.7.7]' >b.yaml
  ln -s gone c.yaml
  for command in check "run --json report.json"; do
    # shellcheck disable=SC2086
    run -2 --separate-stderr "$STAGESIM" $command . missing
    [[ -z $output && ${stderr:?} == ./b.yaml:2:1:*"./c.yaml: No such"*"missing: No such"* ]]
  done
  [[ ! -e report.json ]]
}

@test "nothing selected is exit 2" {
  mkdir empty
  passing a >a.yaml
  run -2 "$STAGESIM" run empty
  run -2 "$STAGESIM" check empty
  for option in --filter=zzz --tag=none --shard=2/2 --document=2 --target=mesos@1.11.0; do
    run -2 "$STAGESIM" run a.yaml "$option"
    [[ $output == *"nothing selected"* ]]
  done
}

@test "--target replaces the file's versions, and selects its system" {
  passing a 'versions: [1.6.3, 1.7.7]' >a.yaml
  passing b 'system: swarm' >b.yaml
  [[ $(each_run .version a.yaml) == "1.6.3 1.7.7" ]]
  [[ $(each_run '.name + .version' . --target nomad@1.9.7 --target Nomad@v1.8.0 \
    --target nomad@1.9.7) == "a1.9.7 a1.8.0" ]]
}

@test "--filter matches name or path, and --tag any tag given" {
  passing apple 'tags: [red, round]' >1.yaml
  passing banana 'tags: [yellow]' >2.yaml
  passing cherry 'tags: [red]' >3.yaml
  [[ $(each_run .name . --filter '^(a|c)') == "apple cherry" ]]
  [[ $(each_run .name . --filter '2\.yaml') == banana ]]
  [[ $(each_run .name . --tag round --tag yellow) == "apple banana" ]]
  [[ $(each_run .name . --tag red --filter rr) == cherry ]]
}

@test "shards share out the runs, each exactly once" {
  for name in a b c d; do
    passing $name 'versions: [1.7.7, 1.9.7]' >$name.yaml
  done
  [[ $(each_run '.name + .version' . --shard 1/3) == "a1.7.7 b1.9.7 d1.7.7" ]]
  [[ $(each_run '.name + .version' . --shard 2/3) == "a1.9.7 c1.7.7 d1.9.7" ]]
  [[ $(each_run '.name + .version' . --shard 3/3) == "b1.7.7 c1.9.7" ]]
}

@test "a version outside requires is skipped, even with --no-skip" {
  passing a 'versions: [1.9.7]' 'requires: ">=1.8.0"' >a.yaml
  run -2 "$STAGESIM" run a.yaml --target nomad@1.7.7 --no-skip
  [[ $(each_run '.status, .reason' a.yaml --target nomad@1.7.7) == "skipped requires >=1.8.0" ]]
}

@test "what needs a model is skipped on a binary, with the reason" {
  need_fuse
  fake_nomad 1.9.7
  mkdir fixtures
  echo 'nodes: {n1: {plugin_healthy: false}}' >fixtures/health.yaml
  echo 'volumes: {data: {claims: [{job: old, node: n1, alloc: gone}]}}' >fixtures/claims.yaml
  passing a 'switches: {ns_staging: false}' >a.yaml
  { passing b && echo '  - expect: {metric: claim_batches, count: 0}'; } >b.yaml
  passing c 'fixture: fixtures/claims.yaml' >c.yaml
  passing d 'fixture: fixtures/health.yaml' >d.yaml
  passing e 'system: swarm' >e.yaml
  run -2 "$STAGESIM" run . --nomad nomad-1.9.7 --no-skip --json report.json
  [[ $output == *"needs a model: "*switches*metric*claims*health* ]]
  jq -e '[.runs[] | [.status, .engine, .version]] == [range(4) | ["skipped", "real", "1.9.7"]]' \
    report.json
}

@test "a pinned release that was not given is a skip, which --no-skip fails" {
  need_fuse
  fake_nomad 1.9.7
  fake_nomad 1.6.3
  passing a 'nodes: [{name: n1, version: 1.7.7}]' >a.yaml
  { passing b && echo '  - upgrade: {node: n1, to: 1.11.3}'; } >b.yaml
  run -2 "$STAGESIM" run . --nomad nomad-1.9.7 --old-nomad nomad-1.6.3
  [[ $output == skipped*1.7.7*--old-nomad*skipped*1.11.3* ]]
  run -1 "$STAGESIM" run . --nomad nomad-1.9.7 --no-skip
  run -2 "$STAGESIM" compare . --nomad nomad-1.9.7
  [[ $output == *"0 agreed, 0 differed, 2 not compared"* ]]
  run -1 "$STAGESIM" compare . --nomad nomad-1.9.7 --no-skip
}

@test "a binary that is missing or is not Nomad gives error runs and exit 3" {
  need_fuse
  fake_nomad 1.9.7
  passing a >a.yaml
  for options in "--nomad ./absent" "--nomad /bin/true" "--nomad nomad-1.9.7 --old-nomad absent"; do
    for command in run compare; do
      rm -f report.json
      # shellcheck disable=SC2086
      run -3 "$STAGESIM" $command a.yaml $options --json report.json
      jq -e '.runs[0] | .status == "error" and (.reason | test("absent|true"))' report.json
    done
  done
}

@test "a binary newer than any model is run, and compared with the newest" {
  need_fuse
  fake_nomad 99.0.0-dev
  passing a >a.yaml
  newest=$(each_run .version a.yaml)
  run -3 "$STAGESIM" compare a.yaml --nomad nomad-99.0.0-dev --logs logs --json report.json
  [[ $(jq -r '[.runs[].version] | join(" ")' report.json) == "$newest 99.0.0-dev" ]]
  [[ $output == *"this agent cannot start"* ]]
}

@test "a failed real run's logs are kept, and the report says where" {
  need_fuse
  fake_nomad 1.9.7
  passing a >a.yaml
  run -3 "$STAGESIM" run a.yaml --nomad nomad-1.9.7 --logs new/logs
  [[ $output == *new/logs/a-1.9.7-* ]]
  grep -r "this agent cannot start" new/logs
  mkdir tmp
  TMPDIR=$PWD/tmp run -3 "$STAGESIM" run a.yaml --nomad nomad-1.9.7
  grep -r "this agent cannot start" tmp/stagesim-a-1.9.7-*
}

@test "check takes the options that select, and says when they select nothing" {
  passing a 'tags: [quick]' >a.yaml
  run -0 "$STAGESIM" check a.yaml --tag quick --target nomad@1.9.7
  run -2 "$STAGESIM" check a.yaml --tag slow
  [[ $output == *"nothing selected"* ]]
}

@test "run with no path runs the library, and says so" {
  run -0 --separate-stderr "$STAGESIM" run --disk memory --filter collisions/namespace-collision
  [[ ${lines[0]} == reproduced*"Same volume ID in two namespaces"* && $output != *Timeline* ]]
  [[ $stderr == *"runs the library in $ROOT/scenarios"* ]]
}

@test "list --filter searches all text, and run does where no name matches" {
  passing needle >a.yaml
  passing b 'about: A NEEDLE in prose' 'links: [https://example.org/25813]' >b.yaml
  passing c 'known_bugs: [{versions: <1.0.0, breaks: dead-mount, symptom: a needle, link: x/77}]' >c.yaml
  { passing d && echo '  - fail: {call: Probe, message: needle lost, optional: true}'; } >d.yaml
  passing e >e.yaml
  found() {
    "$STAGESIM" list . --filter "$1" | cut -c3 | paste -sd ' '
  }
  [[ $(found needle) == "a b c d" && $(found 25813) == b && $(found x/77) == c ]]
  [[ $(each_run .name . --filter needle) == needle && $(each_run .name . --filter 25813) == b ]]
}

@test "the library is found by an issue's number or an error's text, not by where it is installed" {
  run -0 "$STAGESIM" list --filter 25813
  [[ $output == *restart-forgets-users.yaml* ]]
  run -0 "$STAGESIM" list --filter 'max claims'
  [[ $output == *lost-node.yaml* ]]
  run -2 "$STAGESIM" list --filter "^\Q$ROOT"
}
