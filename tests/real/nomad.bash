# Loaded by the Bats files that run Nomad: where its binaries are.

load ../e2e/common
load ../real/runs

NOMAD_RELEASES=(1.5.6 1.6.3 1.7.7 1.9.7 1.11.3)

# Sets $NOMAD to the real path of the binary of release $1.
need_release() {
  local binaries
  IFS=: read -ra binaries <<<"${STAGESIM_TEST_NOMAD:-}"
  for NOMAD in "${binaries[@]}"; do
    NOMAD=$(realpath "$NOMAD")
    [[ $("$NOMAD" version) != "Nomad v$1"* ]] || return 0
  done
  unavailable "needs Nomad $1: with micromamba, mamba or conda installed, ./dev test --all\
 fetches it; or list the binaries in STAGESIM_TEST_NOMAD, separated by colons"
}

# Sets the array $EVERY_NOMAD to a --nomad option for each release.
need_every_release() {
  local release
  EVERY_NOMAD=()
  for release in "${NOMAD_RELEASES[@]}"; do
    need_release "$release" || return
    EVERY_NOMAD+=(--nomad "$NOMAD")
  done
}

# Sets the array $ACCEPTANCE to the acceptance scenarios for Nomad, as paths from $ROOT. Where the
# library has the same scenario, that one stands in for it, so that a binary runs it once.
find_acceptance_scenarios() {
  local listing
  listing=$(cd "$ROOT" && /usr/bin/python3 tests/acceptance/without_duplicates.py nomad)
  # shellcheck disable=SC2034
  mapfile -t ACCEPTANCE <<<"$listing"
}
