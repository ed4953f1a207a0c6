#!/usr/bin/env bats
# kill -9 of any process of a run, at any moment, leaves nothing behind and never hangs.
# bats file_tags=slow
# shellcheck disable=SC2016

load common
load cli

setup() {
  need_fuse
  need_program ps
  mkdir "$BATS_TEST_TMPDIR/home"
  cd "$BATS_TEST_TMPDIR/home" || return
  RANDOM=1
}

teardown() {
  local pid
  for pid in $(living); do
    kill -9 "$pid" || true
  done
}

# Starts stagesim in a session of its own, by which all its processes can be found.
start() {
  HOME=$PWD TMPDIR=$PWD setsid "$STAGESIM" "$@" >"$BATS_TEST_TMPDIR/output" 2>&1 3>&- &
  program=$!
  eventually has_processes 1
}

# Its processes. One that is stuck in the kernel on its way out counts.
living() {
  [[ -z ${program:-} ]] || ps -o pid=,stat= --sid "$program" | awk '$2 !~ /^Z/ { print $1 }'
}

has_processes() {
  (($(living | wc -l) >= $1))
}

all_gone() {
  ! has_processes 1
}

# Prints the first process that lies $1 generations beneath the program.
descendant() {
  local pid=$program generation
  for ((generation = 0; generation < $1; generation++)); do
    read -r pid < <(ps -o pid= --ppid "$pid") || return
  done
  echo "$pid"
}

kill_descendant() {
  local pid
  pid=$(descendant "$1") && kill -9 "$pid" 2>/dev/null
}

# Sets `status` to the program's.
nothing_is_left() {
  eventually all_gone
  status=0
  wait "$program" || status=$?
  program=
  [ -z "$(ls -A)" ]
  [ "$(grep -c fuse.stagesim /proc/self/mountinfo)" = 0 ]
}

some_moment() {
  sleep "0.0$((RANDOM % 10))$((RANDOM % 10))"
}

many_mounts() {
  local i
  echo 'volumes:'
  for ((i = 0; i < 300; i++)); do echo "  - {id: v$i}"; done
  echo 'steps:'
  for ((i = 0; i < 300; i++)); do echo "  - run: {job: j$i, volume: v$i}"; done
}

@test "the program, while sandboxes start and end" {
  file=$(passing short | scenario)
  for _ in {1..25}; do
    start run "$file" --disk fuse --jobs 2 --repeat 1000000
    some_moment
    kill -9 "$program"
    nothing_is_left
    [ "$status" = 137 ]
  done
}

@test "the FUSE server or the run, in the midst of mounting" {
  file=$(many_mounts | scenario)
  for generation in 1 2 1 2 1 2 1 2 1 2; do
    start run "$file" --disk fuse --jobs 1 --repeat 1000000
    eventually has_processes 3
    some_moment
    # A kill that lands as a run is ending anyway changes nothing, and the next run begins.
    eventually eval 'kill_descendant "$generation"; sleep 0.1; all_gone'
    nothing_is_left
    [ "$status" = 3 ]
    grep -q 'signal 9' "$BATS_TEST_TMPDIR/output"
  done
}

@test "each process in turn, while a command hangs on the disk" {
  file=$(scenario <<'END'
volumes: [{id: data}]
steps:
  - run: {job: web, volume: data}
  - busy: {job: web}
  - break: {volume: data, hang: true}
END
  )
  expected=(137 3 3 137)
  for generation in 0 1 2 3; do
    start shell "$file" -- sh -c 'exec mkdir "$(findmnt -nlo TARGET | grep per-alloc)/new"'
    eventually eval '[[ $(ps -o stat=,comm= -p "$(descendant 3)" 2>&1) == S*mkdir ]]'
    kill_descendant "$generation"
    nothing_is_left
    [ "$status" = "${expected[generation]}" ]
  done
}
