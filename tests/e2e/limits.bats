#!/usr/bin/env bats
# A limit of the machine gives `error`, and never a verdict or a crash.

load common
load cli

# Prints a scenario that passes, and keeps $1 mounts busy at once.
busy_mounts() {
  cat <<END
versions: [1.11.3]
volumes: [data]
steps:
  - run: {job: web, volume: data, count: $1, access_mode: multi-node-multi-writer}
  - busy: {job: web}
  - heal: {}
END
}

parallel_jobs() {
  printf '%s\n' 'versions: [1.11.3]' 'volumes:'
  seq -f '  - v%g' "$1"
  printf '%s\n' 'steps:' '  - parallel:'
  seq "$1" | sed 's/.*/    - run: {job: j&, volume: v&}/'
}

# Runs stagesim under the `ulimit` options $1.
limited() {
  # shellcheck disable=SC2086
  (ulimit $1 && exec "$STAGESIM" "${@:2}")
}

need_data_limit() {
  limited '-d 100000' --version &>/dev/null || skip "a sanitizer cannot start under a data limit"
}

@test "the soft limit on open files is raised" {
  need_fuse
  busy_mounts 70 >a.yaml
  run -0 limited '-Sn 64' run a.yaml --disk fuse
}

@test "the hard limit on open files is an error, wherever it is met" {
  need_fuse
  busy_mounts 40 >a.yaml
  run -3 limited '-n 32' run a.yaml --disk fuse
  [[ $output == error*"Too many open files"* ]]

  passing a 'versions: [1.11.3]' 'nodes: [n1, n2, n3, n4, n5, n6, n7, n8]' >b.yaml
  for files in {10..30}; do
    run limited "-n $files" run b.yaml --disk fuse
    ((status == 0 || status == 3))
  done
  ((status == 0))
}

@test "a scenario may still inject the errors of a machine at its limits" {
  need_fuse
  for errno in EMFILE ENOMEM ENOSPC; do
    cat >"$errno.yaml" <<END
volumes: [data]
steps:
  - run: {job: web, volume: data}
  - break: {volume: data, errno: $errno}
  - write: {job: web, file: f, data: x, errno: $errno}
END
  done
  run -0 "$STAGESIM" run . --disk fuse
}

@test "too much for the data limit is an error that names memory" {
  need_data_limit
  parallel_jobs 300 >a.yaml
  for kilobytes in 3000 6000 20000 40000 60000; do
    run -3 limited "-d $kilobytes" run a.yaml --disk memory
    [[ $output == *memory* && $output != *signal* && $output != *GLib* ]]
  done
}
