#!/usr/bin/env bats
# No report or finding takes the place of a scenario or fixture.

load common
load cli

@test "a report option before a pattern does not overwrite the first scenario" {
  mkdir dir
  passing a >dir/a.yaml
  passing b >dir/b.yaml
  for option in --json --junit --tap --html; do
    run -2 "$STAGESIM" run "$option" dir/*.yaml
    [[ $output == *"$option: dir/a.yaml is a scenario or fixture"* ]]
  done
  diff dir/a.yaml <(passing a)
}

@test "scenarios and fixtures are known by name or contents, valid or not, and through links" {
  passing a >a.yaml
  mkdir kept
  passing b >kept/no-ending
  passing c | iconv -t UTF-16 >kept/wide.txt
  echo '{"steps": [{"wait": "1s"}]}' >kept/scenario.json
  echo 'nodes: {n1: {plugin_healthy: false}}' >kept/fixture.bak
  echo 'steps: [' >kept/broken.YML
  cp -r kept before
  ln -s kept/broken.YML soft.xml
  ln kept/no-ending hard.xml
  for file in kept/* soft.xml hard.xml; do
    run -2 "$STAGESIM" run a.yaml --junit "$file"
    [[ $output == *"is a scenario or fixture"* ]]
  done
  diff -r before kept
}

@test "an earlier report is replaced whatever its name, and so is any other file" {
  passing a >a.yaml
  touch report.yaml
  for option in --json --junit --tap --html --json; do
    "$STAGESIM" run a.yaml --disk memory "$option" report.yaml
  done
  echo notes >report.json
  "$STAGESIM" run a.yaml --disk memory --json report.json
  [[ $(jq -r '.runs[0].status' report.yaml report.json) == $'passed\npassed' ]]
}

@test "a second search keeps what was noted on its findings, and writes through no link" {
  need_fuse
  fake_nomad 1.11.3
  passing a >a.yaml
  search=("$STAGESIM" explore a.yaml --faults 1 --random 0 --jobs 1 --budget 10m --out found)
  run -1 "${search[@]}" --target nomad@1.11.3
  files=(found/*.yaml)
  sed -i '1i # Confirmed on real Nomad 1.11.3.' "${files[0]}"
  cp "${files[0]}" confirmed
  mv "${files[1]}" linked
  cp linked linked.before
  ln -s ../linked "${files[1]}"

  for _ in 1 2; do
    run -3 "${search[@]}" --nomad nomad-1.11.3
  done
  [[ $(head -n 1 "${files[0]}") == "# Not confirmed on"* ]]
  diff confirmed <(sed '/^# Not confirmed on/d' "${files[0]}")
  [[ -L ${files[1]} ]]
  diff linked linked.before
}
