#!/usr/bin/env bats
# bats file_tags=bulk

load common

setup() {
  HEALTHY=$ROOT/tests/acceptance/shared-volume.yaml
  OUT=$BATS_TEST_TMPDIR/findings
}

explore() {
  "$STAGESIM" explore "$HEALTHY" --target nomad@1.11.3 --budget 10m "$@"
}

@test "one disturbance finds at least five groups over three rules, in few and short files" {
  run -1 explore --faults 1 --random 2000 --out "$OUT"
  [[ $output == *"Covered the space"* ]]

  local files=("$OUT"/*.yaml) file rules
  ((${#files[@]} >= 5 && ${#files[@]} <= 40))
  for file in "${files[@]}"; do
    (($(grep -c '^  - ' "$file") <= 8))
    grep -q '^  # ' "$file"
  done
  rules=$(grep -oh 'breaks: [a-z-]*' "${files[@]}" | sort -u)
  (($(wc -l <<<"$rules") >= 3))
  [[ $rules == *unstage-while-published* && $rules == *detach-while-mounted* ]]

  run -0 "$STAGESIM" run "$OUT" --json "$BATS_TEST_TMPDIR/report.json"
  [[ $(jq -r '[.runs[].status] | unique | join(",")' "$BATS_TEST_TMPDIR/report.json") == reproduced ]]
}

@test "the shards of a search together find every group" {
  run -1 explore --faults 1 --random 0 --out "$OUT/whole"
  for shard in 1 2 3; do
    run explore --faults 1 --random 0 --shard "$shard/3" --out "$OUT/$shard"
    [[ $output == *"in shard $shard/3"* ]]
  done
  diff <(cd "$OUT/whole" && printf '%s\n' *) <(find "$OUT"/[123] -type f -printf '%f\n' | sort -u)
}

@test "it explores Swarm and Mesos too" {
  for name in swarm-one-writer mesos-wipe; do
    run -1 "$STAGESIM" explore "$ROOT/tests/acceptance/$name.yaml" --faults 1 --random 0 \
      --budget 10m --out "$OUT/$name"
    run -0 "$STAGESIM" run "$OUT/$name"
    [[ $output == reproduced* ]]
  done
}

@test "it exits with 0 when there is nothing to find" {
  file=$(scenario <<<'steps: [{wait: 1s}]')
  run -0 "$STAGESIM" explore "$file" --faults 1 --random 0 --budget 10m --out "$OUT"
  [[ $output == *"0 findings"* ]]
}

@test "it says when it ran out of time" {
  run "$STAGESIM" explore "$HEALTHY" --target nomad@1.11.3 --faults 6 --budget 200ms --out "$OUT"
  [[ $output == *"Ran out of time"* && $output != *Covered* ]]
}

@test "a hang that is never healed does not stop the search" {
  file=$(scenario <<<'{versions: [1.11.3], volumes: [data],
    steps: [run: {job: a, volume: data}, break: {path: ., hang: true}, stop: a]}')
  run "$STAGESIM" explore "$file" --faults 1 --random 0 --budget 10m --out "$OUT"
  ((status <= 1))
  [[ $output == *"Covered the space"* && $output != *"in error"* ]]
}

@test "a search that tried nothing does not exit with 0" {
  run -2 "$STAGESIM" explore "$HEALTHY" --target nomad@1.11.3 --budget 1us --out "$OUT"
  [[ $output == *--budget* ]]
  run -2 explore --faults 1 --random 0 --shard 99999/99999 --out "$OUT"
  [[ $output == *"tried nothing"*"fewer shards"* ]]
}

@test "on a terminal it shows progress, and Ctrl-C keeps the findings" {
  need_program script
  local screen=$BATS_TEST_TMPDIR/screen command
  printf -v command '%q ' env --default-signal=INT "$STAGESIM" explore "$HEALTHY" \
    --target nomad@1.11.3 --faults 6 --budget 10m --out "$OUT"
  press_ctrl_c_after_a_finding() {
    eventually grep -qs 'runs, [1-9][0-9]* finding' "$screen"
    printf '\003'
    eventually grep -qs ' findings\?\.' "$screen"
  }
  press_ctrl_c_after_a_finding | TERM=xterm script -qfc "exec $command" "$screen" >/dev/null

  grep -q Interrupted "$screen"
  run -0 "$STAGESIM" run "$OUT"
}

@test "a second search neither repeats its files nor overwrites an edited one" {
  run -1 explore --faults 1 --random 0 --jobs 1 --out "$OUT"
  local before=("$OUT"/*)
  echo '# my note' >>"${before[0]}"
  run -1 explore --faults 1 --random 0 --jobs 1 --out "$OUT"
  local after=("$OUT"/*)
  ((${#after[@]} == ${#before[@]} + 1))
  grep -q 'my note' "${before[0]}"
}

@test "an unhealthy scenario and bad options are refused" {
  run -2 "$STAGESIM" explore "$ROOT/tests/acceptance/busy-mount.yaml" --out "$OUT"
  [[ $output == *"not healthy to begin with: step 3 breaks detach-while-mounted"* ]]
  run -2 explore
  [[ $output == *--out* ]]
  run -2 explore --out "$HEALTHY/below"
  run -2 explore --out "$OUT" --faults 9
}

@test "with no disturbance allowed it only checks the scenario, on the memory disk" {
  run -0 explore --faults 0 --disk memory --out "$OUT"
  [[ $output == *"0 findings"* ]]
  run -2 explore --disk fuse --out "$OUT"
  [[ $output == *"only on the memory disk"* ]]
}

@test "--search is refused where there is no such thing to search" {
  run -2 explore --search real --out "$OUT"
  [[ $output == *"needs a binary or a driver"* ]]
  run -2 explore --search all --out "$OUT"
  [[ $output == *"neither model nor real"* ]]
  file=$(scenario <<<'{system: kubernetes, steps: [wait: 1s]}')
  run -2 "$STAGESIM" explore "$file" --search model --out "$OUT"
  [[ $output == *"no model of Kubernetes"* ]]
  run -2 "$STAGESIM" explore "$file" --random 5 --out "$OUT"
  [[ $output == *"not searched at random"* ]]
}
