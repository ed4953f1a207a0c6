#!/usr/bin/env bats
# The example GitHub workflow: its script steps are run here, starting from a git URL.

load ../e2e/common
load ../e2e/cli
load commands

WORKFLOW=$ROOT/examples/github-workflow.yml

# Prints the jq expression $1 of the workflow.
query() {
  /usr/bin/python3 -c 'import json, sys, yaml; json.dump(yaml.safe_load(sys.stdin), sys.stdout)' \
    <"$WORKFLOW" | jq -r "$1"
}

# Runs the script steps of job $1 as GitHub does, with its variables taken from the environment.
run_job() {
  local script name
  for name in $(query ".jobs.$1.steps[].env // {} | keys[]"); do
    [[ -v $name ]]
  done
  while read -r script; do
    GITHUB_ACTIONS=true bash -e -c "$(base64 -d <<<"$script")" </dev/null
  done < <(query ".jobs.$1.steps[].run // empty | @base64")
}

# `sudo` changes nothing, except to unpack a package under $SYSTEM.
make_stand_in() {
  mkdir -p "$SYSTEM/usr/bin"
  cat >"$SYSTEM/usr/bin/sudo" <<'END'
#!/bin/bash
[[ ${!#} != *.deb ]] || dpkg-deb --extract "${!#}" "$SYSTEM"
END
  chmod +x "$SYSTEM/usr/bin/sudo"
}

# Commits the source as it is now, whether or not the checkout has.
publish_source() {
  mkdir "$1"
  tar -C "$ROOT" --anchored --exclude=./.git --exclude='./build*' --exclude=./.cache -c . |
    tar -C "$1" -x --no-same-owner
  git -C "$1" init --quiet
  git -C "$1" add --all
  git -C "$1" -c user.name=test -c user.email=test@example.com commit --quiet --message Source
}

setup_file() {
  export SYSTEM=$BATS_FILE_TMPDIR/system
  export PATH=$SYSTEM/usr/bin:$PATH STAGESIM_URL=file://$BATS_FILE_TMPDIR/origin
  library=$(query '.jobs.nomad.steps[].env.LIBRARY // empty')
  export LIBRARY=$SYSTEM$library
  make_stand_in
  cd "$BATS_FILE_TMPDIR" || return
  publish_source origin
  run_job package
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR/stagesim.deb" .
}

count_cases() {
  xmllint --xpath 'count(//testcase)' "$1"
}

@test "a build from a git URL works, and so does its package" {
  run_bugs_and_diagnose "$BATS_FILE_TMPDIR/stagesim/build/stagesim"
  dpkg-deb --extract stagesim.deb root
  run_bugs_and_diagnose root/usr/bin/stagesim
}

@test "the models job runs the whole library across its matrix" {
  total=0
  for shard in $(query '.jobs.models.strategy.matrix.shard[]'); do
    SHARD=$shard run_job models
    total=$((total + $(count_cases reports/junit.xml)))
  done
  "$STAGESIM" run "$ROOT/scenarios" --disk memory --seed 0 --junit all.xml
  [[ $total == $(count_cases all.xml) ]]
}

# Offers the program $2 as release $1, in a local folder.
publish_release() {
  export DOWNLOADS=file://$PWD/downloads
  install -D "$2" "downloads/$1/nomad"
  (
    cd "downloads/$1" || exit
    python3 -m zipfile --create "nomad_$1_linux_amd64.zip" nomad
    sha256sum ./*.zip >"nomad_$1_SHA256SUMS"
  )
}

# Runs the nomad job on programs that cannot start, so that each run that is tried ends in error.
# $1 has the old releases.
run_on_fakes() {
  local release
  for release in $1 1.11.3; do
    fake_nomad "$release"
    publish_release "$release" "nomad-$release"
  done
  install -D nomad-1.11.3 bin/nomad
  OLD_RELEASES=$1 SHARD=1/1 run -3 run_job nomad
}

count_upgrades() {
  xmllint --xpath "count(//testsuite[contains(@name, '/upgrades/')]/testcase$1)" reports/junit.xml
}

@test "the nomad job tries every upgrade scenario, and lacks no release for any other" {
  run_on_fakes "$(query '.jobs.nomad.steps[].env.OLD_RELEASES // empty')"
  [[ $(count_upgrades '[error]') == $("$STAGESIM" list "$ROOT/scenarios/nomad/upgrades" | wc -l) ]]
  [[ $(xmllint --xpath 'count(//failure)' reports/junit.xml) == 0 ]]
}

@test "without the release that they start on, it reports them as failures" {
  run_on_fakes 1.0.0
  (($(count_upgrades '[failure/@type = "skipped"]') > 0))
}

@test "the nomad job upgrades a real client to the binary that it is given" {
  [[ -n ${STAGESIM_TEST_NOMAD:-} ]] || unavailable "STAGESIM_TEST_NOMAD names no Nomad binary"
  IFS=: read -ra binaries <<<"$STAGESIM_TEST_NOMAD"
  for binary in "${binaries[@]}"; do
    [[ $("$binary" version) != "Nomad v1.7.7"* ]] || publish_release 1.7.7 "$binary"
  done
  # An artifact loses its permissions.
  install -D -m 644 "${binaries[-1]}" bin/nomad
  OLD_RELEASES=1.7.7 LIBRARY=$LIBRARY/nomad/upgrades/legacy-path.yaml SHARD=1/1 run_job nomad
  [[ $(xmllint --xpath 'concat(count(//testcase), count(//testcase/*))' reports/junit.xml) == 10 ]]
}

@test "actionlint finds nothing" {
  need_program actionlint
  actionlint "$WORKFLOW"
}
