#!/usr/bin/env bats
# The library on Nomad binaries: all of it on the newest, and on each other one the scenarios that
# list that release. The acceptance scenarios run on all.
# bats file_tags=bulk

load nomad
load ../acceptance/recorded

# Prints the files that run on the release $1.
files_for() {
  local listing=^versions:
  [[ $1 == "${NOMAD_RELEASES[-1]}" ]] || listing+=".*\\b${1//./\\.}\\b"
  { grep -rlE "$listing" scenarios/nomad && printf '%s\n' "${ACCEPTANCE[@]}"; } | sort -u
}

# compare_on RELEASE, which is that of $NOMAD.
compare_on() {
  local files
  mapfile -t files < <(files_for "$1")
  "$STAGESIM" compare "${files[@]}" --nomad "$NOMAD" "${EVERY_NOMAD[@]/#--nomad/--old-nomad}" \
    --no-skip --json "$BATS_FILE_TMPDIR/$1.json" >>"$log" 2>&1 || touch "$log.failed"
}

setup() {
  need_every_release
  find_acceptance_scenarios
  cd "$ROOT" || return
  log=$BATS_FILE_TMPDIR/log
  # Not in setup_file, which cannot skip.
  [[ ! -e $log ]] || return 0
  for release in "${NOMAD_RELEASES[@]}"; do
    need_release "$release"
    compare_on "$release"
  done
}

@test "the model agrees with every binary" {
  cat "$log"
  [[ ! -e $log.failed ]]
}

@test "each run is made, and has the status expected" {
  for release in "${NOMAD_RELEASES[@]}"; do
    mapfile -t files < <(files_for "$release")
    has_expected_runs "$BATS_FILE_TMPDIR/$release.json" nomad "$release" "${files[@]}"
  done
}

@test "the binaries do what was recorded" {
  jq -s '{runs: map(.runs[] | select(.engine == "real" and (.file | IN($ARGS.positional[]))))}' \
    "$BATS_FILE_TMPDIR"/*.json --args "${ACCEPTANCE[@]}" >"$BATS_TEST_TMPDIR/acceptance.json"
  matches_recording "$BATS_TEST_TMPDIR/acceptance.json"
}
