#!/usr/bin/env bats
# The library and the acceptance scenarios, run once on every Nomad binary.
# bats file_tags=bulk

load nomad
load ../acceptance/recorded

setup() {
  need_every_release
  find_acceptance_scenarios
  cd "$ROOT" || return
  report=$BATS_FILE_TMPDIR/report.json
  log=$BATS_FILE_TMPDIR/log
  # Not in setup_file, which cannot skip.
  [[ -e $log ]] || "$STAGESIM" compare scenarios/nomad "${ACCEPTANCE[@]}" "${EVERY_NOMAD[@]}" \
    --no-skip --json "$report" >"$log" 2>&1 || touch "$log.failed"
}

@test "the model agrees with every binary" {
  cat "$log"
  [[ ! -e $log.failed ]]
}

@test "each run is made, and has the status expected" {
  has_expected_runs "$report" nomad "${NOMAD_RELEASES[*]}" scenarios/nomad "${ACCEPTANCE[@]}"
}

@test "the binaries do what was recorded" {
  jq '.runs |= map(select(.engine == "real" and (.file | IN($ARGS.positional[]))))' "$report" \
    --args "${ACCEPTANCE[@]}" >"$BATS_TEST_TMPDIR/acceptance.json"
  matches_recording "$BATS_TEST_TMPDIR/acceptance.json"
}
