#!/usr/bin/env bats
# Repeats, parallelism, and runs that crash, hang or are interrupted.

load common
load cli

FOR_GOOD=(--repeat 1000000000)

# Starts stagesim in the background as $pid, with SIGINT at its default, and waits for a child.
start() {
  env --default-signal=INT MARK="$BATS_TEST_TMPDIR" "$STAGESIM" run "$@" >output 2>&1 3>&- &
  pid=$!
  eventually find_child
}

find_child() {
  child=$(pgrep --oldest --parent "$pid")
}

none_left() {
  ! grep -qszFx "MARK=$BATS_TEST_TMPDIR" /proc/[0-9]*/environ
}

finish() {
  status=0
  wait "$pid" || status=$?
  pid=
}

teardown() {
  [[ -z ${pid:-} ]] || kill -KILL "$pid"
}

@test "reports and lines do not depend on --jobs" {
  for name in a b c d e f; do
    passing $name 'versions: [1.7.7, 1.9.7]' >$name.yaml
  done
  racy >c.yaml
  for jobs in 1 2 9; do
    "$STAGESIM" run . --disk memory --repeat 100 --jobs $jobs --json - 2>$jobs.txt |
      jq 'del(.. | .duration_ms?)' >$jobs.json
  done
  [[ $(jq '.runs | length' 1.json) == 11 ]]
  for jobs in 2 9; do
    cmp 1.json $jobs.json
    cmp 1.txt $jobs.txt
  done
}

@test "--repeat keeps the first run when all pass" {
  passing a >a.yaml
  [[ $(each_run '.status, .seed, .repeats' a.yaml --seed 5 --repeat 12) == "passed 5 12" ]]
}

@test "--repeat keeps the first run that failed, on either disk" {
  need_fuse
  racy >a.yaml
  for ((seed = 0; seed < 40; seed++)); do
    "$STAGESIM" run a.yaml --seed $seed --disk memory >/dev/null || break
  done
  ((seed > 0 && seed < 40))
  for disk in memory fuse; do
    [[ $(each_run '.status, .seed, .repeats' a.yaml --repeat 40 --jobs 3 --disk $disk) == \
    "failed $seed 40" ]]
  done
}

@test "more jobs than there are descriptors for do not spoil runs" {
  need_fuse
  passing a >a.yaml
  ulimit -n 128
  "$STAGESIM" run a.yaml --jobs 512 --repeat 200
}

@test "a crash is one run's error, and the others go on" {
  passing a 'versions: [1.7.7, 1.9.7]' >a.yaml
  start a.yaml "${FOR_GOOD[@]}" --disk memory --jobs 1 --json report.json
  kill -KILL "$child"
  eventually grep -q '^error' output
  eventually find_child
  kill -KILL "$child"
  finish
  ((status == 3))
  jq -e '[.runs[] | .status == "error" and (.reason | test("signal 9"))] == [true, true]' report.json
}

@test "--timeout ends a run that is too slow" {
  { passing a && printf '  - restart: {}\n%.0s' {1..2000}; } >a.yaml
  run -3 "$STAGESIM" run a.yaml --timeout 1ms --repeat 1000 --json report.json
  jq -e '.runs[0] | .status == "error" and .repeats == 1 and (.reason | test("1ms"))' report.json
  [[ $output == *"--timeout 1ms"* ]]
  run -0 "$STAGESIM" run a.yaml --timeout 0 --disk memory
}

@test "--timeout kills a run that cannot end itself" {
  passing a >a.yaml
  start a.yaml "${FOR_GOOD[@]}" --disk memory --jobs 1 --timeout 3s
  kill -STOP "$child"
  finish
  ((status == 3))
  grep "timed out after 3s" output
  none_left
}

@test "a signal leaves no process, file or half-written report" {
  need_fuse
  passing a >a.yaml
  mkdir tmp reports
  echo old >reports/r.json
  for disk in memory fuse; do
    for signal in INT TERM KILL; do
      TMPDIR=$PWD/tmp start a.yaml "${FOR_GOOD[@]}" --disk $disk --json reports/r.json \
        --html reports/r.html
      kill -$signal "$pid"
      finish
      ((status == 128 + $(kill -l $signal)))
      eventually none_left
      [[ $(find tmp reports -mindepth 1) == reports/r.json && $(<reports/r.json) == old ]]
    done
  done
}

@test "a parent that ignores SIGCHLD or closes standard input does no harm" {
  passing a >a.yaml
  env --ignore-signal=CHLD "$STAGESIM" run a.yaml <&-
}
