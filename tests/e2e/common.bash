# Loaded by every Bats file: where things are, and how to skip.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export ROOT
export STAGESIM=${STAGESIM:-$ROOT/build/stagesim}

# Skips the test for the reason given, or fails it where skipping is forbidden, as in CI.
unavailable() {
  if [[ -n ${STAGESIM_TEST_NO_SKIP:-} ]]; then
    echo "cannot run: $1" >&2
    return 1
  fi
  skip "$1"
}

need_program() {
  command -v "$1" >/dev/null || unavailable "$1 is not installed"
}

need_fuse() {
  "$STAGESIM" doctor >/dev/null || unavailable "this machine cannot mount FUSE"
}

# Waits for up to a minute for a command to succeed.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.02
  done
}

# Saves standard input as a scenario in the test's own folder, and prints its path.
scenario() {
  local file=$BATS_TEST_TMPDIR/${1:-scenario.yaml}
  cat >"$file"
  echo "$file"
}
