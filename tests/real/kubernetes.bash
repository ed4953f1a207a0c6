# Loaded by the Bats files that run Kubernetes: where its binaries are.

load ../e2e/common
load ../real/runs

# shellcheck disable=SC2034
KUBERNETES_RELEASES=(1.23.6 1.24.3 1.34.3)

# Sets $KUBERNETES to the real path of the folder of release $1. A kubelet is only ever run in the
# sandbox, so doctor is asked for its version.
need_release() {
  local folders
  IFS=: read -ra folders <<<"${STAGESIM_TEST_KUBERNETES:-}"
  for KUBERNETES in "${folders[@]}"; do
    KUBERNETES=$(realpath "$KUBERNETES")
    [[ $("$STAGESIM" doctor --kubernetes "$KUBERNETES" | tr -s " \n" " ") != *"is Kubernetes $1"* ]] || return 0
  done
  unavailable "needs Kubernetes $1: with micromamba, mamba or conda installed, ./dev test --all\
 fetches it; or list the folders in STAGESIM_TEST_KUBERNETES, separated by colons"
}
