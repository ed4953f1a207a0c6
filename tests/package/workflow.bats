#!/usr/bin/env bats
# The example GitHub workflow: its script steps are run here, starting from a git URL.

load ../e2e/common
load ../e2e/cli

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
  library=$(query '.jobs.models.steps[].env.LIBRARY // empty')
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

@test "a build from a git URL runs the library" {
  "$BATS_FILE_TMPDIR/stagesim/build/stagesim" run "$BATS_FILE_TMPDIR/stagesim/scenarios"
}

@test "the models job runs the whole library across its matrix" {
  total=0
  for shard in $(query '.jobs.models.strategy.matrix.shard[]'); do
    SHARD=$shard run_job models
    total=$((total + $(count_cases reports/junit.xml)))
  done
  "$STAGESIM" run "$ROOT/scenarios" --disk memory --junit all.xml
  [[ $total == $(count_cases all.xml) ]]
}

# Offers the releases that the workflow asks for, in a local folder, as programs that cannot start.
publish_old_releases() {
  OLD_RELEASES=$(query '.jobs.nomad.steps[].env.OLD_RELEASES // empty')
  export OLD_RELEASES DOWNLOADS=file://$PWD/downloads
  local release
  for release in $OLD_RELEASES; do
    mkdir -p "downloads/$release"
    (
      cd "downloads/$release" || exit
      fake_nomad "$release"
      mv "nomad-$release" nomad
      python3 -m zipfile --create "nomad_${release}_linux_amd64.zip" nomad
      sha256sum ./*.zip >"nomad_${release}_SHA256SUMS"
    )
  done
}

@test "the nomad job has every release that the upgrade scenarios need" {
  publish_old_releases
  fake_nomad 1.11.3
  install -D nomad-1.11.3 bin/nomad
  SHARD=1/1 run -3 run_job nomad
  [[ $output == *upgrades/* && $output != *"give one with --old-nomad"* ]]
}

@test "the nomad job tests the binary that it is given" {
  [[ -n ${STAGESIM_TEST_NOMAD:-} ]] || unavailable "STAGESIM_TEST_NOMAD names no Nomad binary"
  # An artifact loses its permissions.
  install -D -m 644 "${STAGESIM_TEST_NOMAD##*:}" bin/nomad
  publish_old_releases
  LIBRARY=$ROOT/tests/acceptance/shared-volume.yaml SHARD=1/1 run_job nomad
  (($(count_cases reports/junit.xml) > $(xmllint --xpath 'count(//skipped)' reports/junit.xml)))
}

@test "actionlint finds nothing" {
  need_program actionlint
  actionlint "$WORKFLOW"
}
