#!/usr/bin/env bats
# `diagnose` on the kernel's table of a real client, with the JSON that its binary prints.

load nomad

# Runs two jobs whose volumes have one ID, and saves what each command prints under its name.
collect_evidence() {
  cd "$BATS_TEST_TMPDIR" || return
  cat >collect <<'END'
save() { echo "==> $1"; shift; "$@"; }
save mountinfo cat /proc/self/mountinfo
save mount mount
save findmnt findmnt
save allocs nomad alloc status -json -namespace '*'
save volumes nomad volume status -json -namespace '*'
save prod nomad volume status -json -namespace prod data
save dev nomad volume status -json -namespace dev data
save api nomad job inspect -namespace prod api
save test nomad job inspect -json -namespace dev test
save status nomad job status -json -namespace dev test
save nodes nomad node status -json
END
  "$STAGESIM" shell "$ROOT/tests/acceptance/namespace-collision.yaml" --at 3 --nomad "$NOMAD" \
    -- sh -e collect >saved
  awk '/^==> / { file = $2; next } { print >file }' saved
}

findings() {
  { "$STAGESIM" diagnose "$@" --json - 2>/dev/null || (($? == 1)); } >r.json
  jq -r '[.findings[] | "\(.certainty) \(.rule)"] | join(", ")' r.json
}

@test "the collision on 1.7.7 is likely from the table, and certain with the JSON" {
  need_release 1.7.7
  collect_evidence
  for table in mountinfo mount findmnt; do
    [[ $(findings $table) == "likely path-collision" ]]
  done
  [[ $(findings mountinfo allocs) == "certain path-collision, likely wrong-volume" ]]
  [[ $(findings mountinfo prod dev) == "certain wrong-volume, certain path-collision" ]]
  [[ $(findings mountinfo allocs volumes api test status nodes) == "certain wrong-volume"* ]]
  jq -e '.ways_out[0] | .version == "1.7.7" and (.version_assumed | not)
    and .order[0] == "stop job test in namespace dev"' r.json
}

@test "the same jobs on 1.11.3 give nothing" {
  need_release 1.11.3
  collect_evidence
  for table in mountinfo mount findmnt; do
    run -0 "$STAGESIM" diagnose $table
    run -0 "$STAGESIM" diagnose $table allocs volumes prod dev api test status nodes
    [[ $output == *"4 CSI mounts of Nomad 1.11.3"* ]]
  done
}
