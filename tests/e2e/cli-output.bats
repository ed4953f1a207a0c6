#!/usr/bin/env bats
# Exit statuses, and where the text and the reports go.

load common
load cli

@test "the exit status follows the verdicts and the options" {
  passing a >passed.yaml
  failing a >failed.yaml
  colliding ">=1.0.0" >bug.yaml
  run -0 "$STAGESIM" run passed.yaml --fail-on-known
  run -1 "$STAGESIM" run passed.yaml failed.yaml --allow-fixed
  run -0 "$STAGESIM" run bug.yaml
  run -1 "$STAGESIM" run bug.yaml --fail-on-known
  run -1 "$STAGESIM" run bug.yaml --target nomad@1.9.7
  [[ $output == fixed* ]]
  run -0 "$STAGESIM" run bug.yaml --target nomad@1.9.7 --allow-fixed
}

@test "a reproduced bug is diagnosed only when a single file is run" {
  colliding >bug.yaml
  run -0 "$STAGESIM" run bug.yaml
  [[ $output == *bug.yaml:6*NodePublishVolume* ]]
  run -0 "$STAGESIM" run .
  [[ $output == reproduced* && $output != *NodePublishVolume* ]]
}

@test "--verbose shows the timeline of a run that passed" {
  passing a >a.yaml
  [[ $("$STAGESIM" run a.yaml) != *NodeStageVolume* ]]
  [[ $("$STAGESIM" run a.yaml --verbose) == *NodeStageVolume* ]]
}

@test "the replay command makes that one run again" {
  mkdir "it's \$here"
  { passing same && echo --- && failing same 'versions: [1.7.7, 1.9.7]'; } >"it's \$here/a b.yaml"
  run -1 "$STAGESIM" run . --seed 7
  replay=$(grep -o "$STAGESIM run .*1\.9\.7.*" <<<"$output")
  run -1 sh -c "$replay --json report.json"
  jq -e '[.runs[] | [.status, .version, .seed]] == [["failed", "1.9.7", 7]]' report.json
}

@test "colour and progress appear only on a terminal, and NO_COLOR turns colour off" {
  passing a >a.yaml
  run -0 "$STAGESIM" run a.yaml
  [[ $output != *$'\e'* && $output != *"/1 runs"* ]]
  run -0 on_terminal "'$STAGESIM' run a.yaml"
  # The run may have ended by the time progress is first drawn.
  [[ $output == *[01]"/1 runs"*$'\r\e[K'* && $output =~ $'\e'\[[0-9\;]+m ]]
  run -0 on_terminal "NO_COLOR=1 '$STAGESIM' run a.yaml"
  [[ $output == *passed* && ! $output =~ $'\e'\[[0-9\;]+m ]]
}

@test "several reports are written at once, and stay valid when runs fail" {
  passing a >a.yaml
  failing b >b.yaml
  run -1 "$STAGESIM" run . --json r.json --junit r.xml --tap r.tap --html r.html
  jq -e '[.runs[].status] == ["passed", "failed"]' r.json
  [[ $(xmllint --xpath 'count(//failure)' r.xml) == 1 ]]
  grep '^not ok 2' r.tap
  grep -i '</html>' r.html
  [[ $(find . -type f | wc -l) == 6 ]]
}

@test "a report on standard output moves the text to standard error" {
  passing a >a.yaml
  for path in - /dev/stdout; do
    run -0 --separate-stderr "$STAGESIM" run a.yaml --json $path
    jq -e '.format == 1' <<<"$output"
    [[ ${stderr:?} == passed* ]]
  done
}

@test "a path that cannot be written is refused before anything runs" {
  passing a >a.yaml
  ln -s loop loop
  ln -s absent/r.json dangling
  for path in absent/r.json . new/ a.yaml/r.json loop dangling /proc/r.json a.yaml; do
    run -2 --separate-stderr "$STAGESIM" run a.yaml --junit good.xml --json $path
    [[ -z $output && $stderr == *"--json: "*"$path"* && ! -e good.xml ]]
  done
  [[ $(<a.yaml) == "$(passing a)" ]]
}

@test "two reports cannot share a place" {
  passing a >a.yaml
  run -2 "$STAGESIM" run a.yaml --json - --tap -
  run -2 "$STAGESIM" run a.yaml --json r --tap ./r
  [[ $output == *"--json already writes to ./r" ]]
}

@test "symlinks, pipes and devices are written through, and a file keeps its mode" {
  passing a >a.yaml
  echo old >kept.json
  chmod 640 kept.json
  ln -s kept.json link
  ln -s new.xml dangling
  mkfifo pipe
  cat pipe >piped.tap 3>&- &
  run -0 "$STAGESIM" run a.yaml --json link --junit dangling --tap pipe --html /dev/null
  wait $!
  [[ -L link && -L dangling && -p pipe && -c /dev/null && $(stat -c %a kept.json) == 640 ]]
  jq -e .runs kept.json
  xmllint --noout new.xml
  grep '^ok 1' piped.tap
}

@test "a report that does not fit leaves the old one, and does not cost the others" {
  need_fuse
  passing a >a.yaml
  mkdir small
  # shellcheck disable=SC2016
  run -0 in_private_mounts 'mount -t tmpfs -o size=8k none small; echo old >small/r.html
    "$@" || echo "status $?"; ls -A small; cat small/r.html' \
    "$STAGESIM" run a.yaml --html small/r.html --json r.json
  [[ $output == *"No space left on device"$'\nstatus 3\nr.html\nold' ]]
  jq -e .runs r.json
}

@test "annotations are on in GitHub Actions, unless standard output carries a report" {
  failing a >a.yaml
  run -1 "$STAGESIM" run a.yaml
  [[ $output != *::error* ]]
  run -1 --separate-stderr "$STAGESIM" run a.yaml --github
  [[ $output == *$'\n::error '*file=a.yaml* ]]
  GITHUB_ACTIONS=true run -1 --separate-stderr "$STAGESIM" run a.yaml
  [[ $output == *$'\n::error '* ]]
  GITHUB_ACTIONS=true run -1 "$STAGESIM" run a.yaml --tap -
  [[ $output != *::error* ]]
}

@test "the disk is FUSE where it can be mounted, else memory with a notice" {
  need_fuse
  passing a >a.yaml
  [[ $(each_run .disk a.yaml) == fuse && $(each_run .disk a.yaml --disk memory) == memory ]]
  run -0 --separate-stderr without_fuse "$STAGESIM" run a.yaml --json report.json
  [[ $stderr == *"using the memory disk"* ]]
  jq -e '.runs[0] | .disk == "memory" and .status == "passed"' report.json
  run -3 without_fuse "$STAGESIM" run a.yaml --disk fuse
  run -3 without_fuse "$STAGESIM" shell a.yaml -- true
}
