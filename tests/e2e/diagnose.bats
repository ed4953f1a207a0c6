#!/usr/bin/env bats
# `diagnose` as a command. tests/unit/diagnose has the forms and the findings, and docs.bats runs the
# tutorial.

load common

SAMPLE=$ROOT/tests/data/evidence/nomad-node.mountinfo
INCIDENT=$ROOT/examples/incident
PLUGIN=/opt/nomad/client/csi/node/p
MODE=rw-file-system-single-node-writer

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

# row ID MINOR PATH
row() {
  echo "$1 1 252:$2 / $PLUGIN/$3 rw - ext4 /dev/rbd$2 rw"
}

order() {
  jq -r '.ways_out[0].order | join("; ")' r.json
}

@test "a node with a target on its own disk and a likely collision" {
  run -1 "$STAGESIM" diagnose "$SAMPLE" --json r.json
  [[ $output == *"the node's own disk"*"✗ not reports"* ]]
  jq -e '.format == 1 and [.findings[] | [.rule, .certainty]]
    == [["wrong-volume", "certain"], ["path-collision", "likely"]]' r.json
  jq -e '.findings[0].paths | length == 1 and (.[0] | test("^/opt/.*/per-alloc/.*/reports/"))' r.json
  jq -e '.findings[1] | (.settle | test("namespaces")) and all(.paths[]; test("/pgdata/"))' r.json
  # Each gets the bugs that leave its own state, though both break wrong-volume.
  jq -e '[.findings[] | [.bugs[].link | split("/")[-1]]]
    | (.[0] | index("20550") and (index("20532") | not)) and .[1] == ["20532"]' r.json
  jq -e '.findings[1].bugs[0] | .fixed_in == "1.8.0" and .fixed_in_enterprise == "1.7.8"' r.json
}

@test "a healthy node gives status 0, and so does one without CSI, which is told" {
  grep uploads "$SAMPLE" >healthy
  run -0 "$STAGESIM" diagnose healthy --json r.json
  [[ ${lines[-1]} == "No findings" ]]
  jq -e '.findings == [] and .ways_out == []' r.json
  head -1 "$SAMPLE" >plain
  run -0 "$STAGESIM" diagnose plain
  [[ $output == *"none of the 1 mount in plain is a CSI"* ]]
}

@test "with no file it reads what is piped, and else this machine's table" {
  run -1 "$STAGESIM" diagnose <"$SAMPLE"
  [[ $output == "<stdin>: 7 CSI mounts"* ]]
  run -1 "$STAGESIM" diagnose - < <(cat "$SAMPLE")
  need_fuse
  run -1 "$STAGESIM" shell "$ROOT/tests/acceptance/namespace-collision.yaml" --at 3 \
    --target nomad@1.7.7 -- "$STAGESIM" diagnose </dev/null
  [[ $output == *"/proc/self/mountinfo: 3 CSI mounts of Nomad on n1"*path-collision* ]]
}

@test "in the collision one job can be stopped, and the other cannot" {
  run -1 "$STAGESIM" diagnose "$INCIDENT"/* --json r.json
  [[ $(jq -r '.ways_out[0].ways[] | "\(.action | split(" ")[:3] | join(" ")): \(.harm.rule)"' r.json) == "\
stop job test: null
stop job api: detach-while-mounted
drain the node,: detach-while-mounted
reboot the node: wrong-volume
upgrade the node: null" ]]
  [[ $(order) == "stop job test"*"; upgrade the node to 1.8.0; run job test"* ]]
  jq -e '.ways_out[0].harm_after_restart.rule == "unstage-while-published"' r.json

  # Had the other job come first, it would be the other way round.
  sed '3{h;d};4G' "$INCIDENT/mounts.txt" >swapped.txt
  run -1 "$STAGESIM" diagnose swapped.txt "$INCIDENT"/*.json --json r.json
  [[ $(order) == "stop job api"* ]]
}

@test "a node that has been upgraded under the collision is rebooted instead" {
  # The upgrade restarted the client, which now counts no users, so either stop does harm.
  run -1 "$STAGESIM" diagnose "$INCIDENT"/* --target nomad@1.11.3 --json r.json --out out
  [[ $(order) == "reboot the node" ]]
  jq -e '.ways_out[0].harm.rule == "dropped-context"' r.json
  [[ $output == *"No order is harmless"* ]]
  run -0 "$STAGESIM" run out --disk memory
}

@test "a way after which the state comes back is no way out" {
  { row 2 0 "staging/prod/a/$MODE" && row 3 0 "per-alloc/a1/a/$MODE"; } >table
  { row 4 0 "staging/prod/b/$MODE" && row 5 0 "per-alloc/b1/b/$MODE"; } >>table
  run -1 "$STAGESIM" diagnose table --json r.json
  jq -e '.findings[0].rule == "double-staging" and .ways_out[0].order == []' r.json
}

@test "mounts that nobody uses are unmounted, the target first" {
  { row 2 0 "staging/prod/data/$MODE" && row 3 0 "per-alloc/a1/data/$MODE"; } >table
  echo '{"ID": "a1", "Namespace": "prod", "JobID": "api", "ClientStatus": "complete"}' >>table
  run -1 "$STAGESIM" diagnose table --json r.json --out out
  [[ $(order) == "unmount $PLUGIN/per-alloc/a1/data/$MODE; unmount $PLUGIN/staging/prod/data/$MODE" ]]
  run -1 grep -r "$PLUGIN" out
  run -0 "$STAGESIM" run out --disk memory
}

@test "--out writes a scenario that starts from the state, and gives nothing away" {
  jq '.[] |= . + {Secrets: {key: "hunter2"}, Context: {server: "192.0.2.7"}}' \
    "$INCIDENT/volumes.json" >volumes.json
  run -1 "$STAGESIM" diagnose "$INCIDENT"/{mounts.txt,allocs.json} volumes.json --out a --json r.json
  [[ $output != *hunter2* ]]
  run -1 "$STAGESIM" diagnose "$SAMPLE" --out b
  run -1 grep -rE 'hunter2|192\.0\.2|client-3|vol-0|/dev/|/opt/' a b
  run -1 grep hunter2 r.json

  run -0 "$STAGESIM" run a b --disk memory --json r.json
  jq -e '[.runs[] | .status, .cause.step] == ["reproduced", 0, "reproduced", 0]' r.json
  jq -e '.runs[1].violations | any(.message | test("own disk"))' r.json
  # It is a test: the unsafe way fails it.
  sed -i 's/stop: test/stop: api/' a/node.yaml
  run -1 "$STAGESIM" run a --disk memory
  [[ $output == *detach-while-mounted* ]]
}

@test "nothing that is there is replaced" {
  cp "$SAMPLE" table
  run -2 "$STAGESIM" diagnose table --json table
  cmp table "$SAMPLE"
  run -1 "$STAGESIM" diagnose table --out out
  run -1 "$STAGESIM" diagnose table --out out
  echo '# mine' >>out/node.yaml
  run -2 "$STAGESIM" diagnose table --out out
  [[ $output == *"out/node.yaml is there already"* && $(tail -1 out/node.yaml) == '# mine' ]]
}

@test "bad input gives status 2 and its place" {
  printf 'job "web" {\n}\n' >web.nomad
  run -2 "$STAGESIM" diagnose "$SAMPLE" web.nomad
  [[ $output == *"web.nomad:1: "*"nomad job run -output"* ]]
  run -2 "$STAGESIM" diagnose missing
  run -2 "$STAGESIM" diagnose .
  run -2 "$STAGESIM" diagnose "$SAMPLE" --target nomad@99
}

@test "a large table is cut short for people, and whole in JSON" {
  for i in {1..60}; do row "$((i + 1))" "$i" "staging/prod/v$i/$MODE"; done >table
  run -1 "$STAGESIM" diagnose table --json r.json
  [[ $output == *"… and 40 more"*"… 20 other mounts"*"more than 32 mounts"* ]]
  jq -e '.findings | length == 60' r.json
  run -1 "$STAGESIM" diagnose table --verbose
  [[ $output != *…* ]]
}
