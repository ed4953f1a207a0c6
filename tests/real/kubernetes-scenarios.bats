#!/usr/bin/env bats
# The steps and keys of Kubernetes that the library does not use.

load kubernetes

@test "each does what the manual says" {
  need_release 1.34.3
  run -0 "$STAGESIM" run "$ROOT"/tests/real/kubernetes/{jobs,attacher,sub-path}.yaml --no-skip \
    --kubernetes "$KUBERNETES"
  [[ $output == *"passed ×2, reproduced ×1"* ]]
}
