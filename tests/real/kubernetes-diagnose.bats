#!/usr/bin/env bats
# `diagnose` on the kernel's table under a real kubelet.

load kubernetes

# Prints the table after step $2 of the library's scenario $1. The other arguments are options.
table_of() {
  "$STAGESIM" shell "$ROOT/scenarios/kubernetes/$1.yaml" --at "$2" "${@:3}" \
    -- cat /proc/self/mountinfo </dev/null
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

@test "a pod with a subPath gives nothing" {
  need_release 1.34.3
  table_of life-cycle/sub-path 1 --kubernetes "$KUBERNETES" >table
  grep -q volume-subpaths table
  run -0 "$STAGESIM" diagnose table
  [[ $output == *"2 CSI mounts of Kubernetes"* ]]
}

@test "an upgrade without a drain shows as two stages, and that bug is named" {
  need_release 1.23.6
  local old=$KUBERNETES
  need_release 1.24.3
  table_of paths/upgrade-without-drain 2 --kubernetes "$KUBERNETES" --old-kubernetes "$old" >table
  run -1 "$STAGESIM" diagnose table --json r.json
  jq -e '[.findings[].rule] == ["double-staging"]
    and any(.findings[0].bugs[]; .link | endswith("/121134"))' r.json
}
