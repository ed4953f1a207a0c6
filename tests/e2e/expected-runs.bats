#!/usr/bin/env bats
# What the tests on binaries expect, as far as it can be checked without binaries.
# bats file_tags=slow,bulk

load common
load cli
load ../real/nomad

@test "the exceptions name just the runs that Nomad binaries skip" {
  need_fuse
  for release in "${NOMAD_RELEASES[@]}"; do
    fake_nomad "$release"
    options+=(--nomad "$PWD/nomad-$release")
  done
  find_acceptance_scenarios
  cd "$ROOT"
  run -3 "$STAGESIM" run scenarios/nomad "${ACCEPTANCE[@]}" "${options[@]}" \
    --logs "$BATS_TEST_TMPDIR/logs" --json "$BATS_TEST_TMPDIR/report.json"
  diff -u <(exceptions_for nomad | grep ' skipped: ') \
    <(runs_of real <"$BATS_TEST_TMPDIR/report.json" | grep ' skipped: ')
  run -1 grep 'the model has' <(expected_runs nomad "${NOMAD_RELEASES[*]}" scenarios/nomad \
    "${ACCEPTANCE[@]}")
}

@test "a run that is missing, repeated, skipped or failed is caught, even if the model fails too" {
  mkdir d
  passing a >d/a.yaml
  colliding >d/b.yaml
  as_if_real() {
    "$STAGESIM" run d --disk memory --target nomad@1.7.7 --target nomad@1.9.7 --json - 2>/dev/null |
      jq ".runs[].engine = \"real\" | $1" >report.json
    has_expected_runs report.json nomad "1.7.7 1.9.7" d
  }
  as_if_real .
  for change in 'del(.runs[0])' '.runs += [.runs[0]]' '.runs[0].status = "skipped"' \
    '.runs[0].status = "reproduced"'; do
    run -1 as_if_real "$change"
    [[ $output == *[-+]"d/a.yaml 1.7.7 "* ]]
  done
  failing a >d/a.yaml
  run -1 as_if_real .
  [[ $output == *"+d/a.yaml 1.7.7 failed"* ]]
}
