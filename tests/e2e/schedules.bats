#!/usr/bin/env bats
# What a run makes of many schedules.

load common
load cli

# `racy` with a second race in step 4, and with the known bugs $1.
two_races() {
  racy
  cat <<END
  - parallel: [{stop: a}, {stop: b}]
  - expect: {order: [{call: NodeUnstageVolume, volume: a}, {call: NodeUnstageVolume, volume: b}]}
known_bugs: [$1]
END
}

@test "a run fails if any schedule does, shows the first, and counts them" {
  racy >a.yaml
  run -1 "$STAGESIM" run a.yaml --json report.json
  read -r seed failed made < <(jq -r '.runs[0] | "\(.seed) \(.occurrences) \(.repeats)"' report.json)
  ((0 < failed && failed < made))
  [[ ${lines[0]} == failed*"$failed of $made schedules)" ]]
  jq -e '.runs[0] | .broke.expect == .occurrences' report.json

  for ((i = 0; i < made; i++)); do
    "$STAGESIM" run a.yaml --disk memory --seed $i >/dev/null || echo $i
  done >failed
  [[ $(head -1 failed) == "$seed" && $(wc -l <failed) == "$failed" ]]
}

@test "--seed is one schedule, and so is the replay of it" {
  racy >a.yaml
  [[ $(each_run '.status, .repeats' a.yaml --seed 0) == "passed 1" ]]
  run -0 "$STAGESIM" run a.yaml --seed 0 --verbose
  [[ $output == *Replay*"--seed 0"* ]]
}

@test "a known bug is reproduced if some schedule shows it" {
  { racy && echo 'known_bugs: [{breaks: expect, step: 2}]'; } >a.yaml
  [[ $(each_run .status a.yaml --seed 0) == fixed ]]
  [[ $(each_run '.status, .cause.step' a.yaml) == "reproduced 2" ]]
  [[ $(each_run '.status, .repeats' a.yaml --repeat 40 --disk memory) == "reproduced 40" ]]
}

@test "it is not if another schedule breaks something else" {
  two_races '{breaks: expect, step: 2}' >a.yaml
  [[ $(each_run '.status, .cause.step' a.yaml) == "failed 4" ]]
  two_races '{breaks: expect, step: 2}, {breaks: expect, step: 4}' >a.yaml
  [[ $(each_run .status a.yaml) == reproduced ]]
}

@test "a race need not show on one schedule, but must on some" {
  passing a 'known_bugs: [{breaks: dead-mount, sometimes: true}]' >gone.yaml
  passing a >none.yaml
  [[ $(each_run .status gone.yaml --seed 0) == passed ]]
  [[ $(each_run .status gone.yaml) == fixed ]]
  (($(each_run .repeats gone.yaml) > $(each_run .repeats none.yaml)))
}

@test "every model is searched, and a large scenario on fewer schedules" {
  for system in nomad swarm mesos; do
    passing a "system: $system" >small.yaml
    {
      cat small.yaml
      printf '  - run: {job: web, volume: data}\n  - stop: web\n%.0s' {1..200}
    } >large.yaml
    read -r small large < <(each_run .repeats small.yaml large.yaml --disk memory)
    ((small >= 64 && large > 1 && large < small / 2))
  done
}
