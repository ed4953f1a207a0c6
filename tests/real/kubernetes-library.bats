#!/usr/bin/env bats
# The library, on those of each scenario's versions that the tests have.
# bats file_tags=bulk

load kubernetes

# Prints the library's files that are for release $1. One that lists no versions is for the newest.
files_for() {
  grep -rl "^versions: .*$1" scenarios/kubernetes
  [[ $1 != "${KUBERNETES_RELEASES[-1]}" ]] || grep -rL '^versions:' scenarios/kubernetes
}

setup() {
  local release oldest files folders=()
  cd "$ROOT" || return
  for release in "${KUBERNETES_RELEASES[@]}"; do
    need_release "$release"
    folders+=("$KUBERNETES")
  done
  # Not in setup_file, which cannot skip.
  [[ ! -e $BATS_FILE_TMPDIR/$release.log ]] || return 0
  oldest=${folders[0]}
  for i in "${!folders[@]}"; do
    release=${KUBERNETES_RELEASES[i]}
    mapfile -t files < <(files_for "$release")
    "$STAGESIM" run "${files[@]}" --kubernetes "${folders[i]}" --old-kubernetes "$oldest" \
      --jobs $((${#files[@]} / 4 + 1)) --json "$BATS_FILE_TMPDIR/$release.json" \
      >"$BATS_FILE_TMPDIR/$release.log" 2>&1 3>&- &
  done
  wait
}

@test "each run is made, and passes or shows its known bug" {
  cat "$BATS_FILE_TMPDIR"/*.log
  for release in "${KUBERNETES_RELEASES[@]}"; do
    diff -u <(files_for "$release" | sed "s/$/ $release ok/" | LC_ALL=C sort) \
      <(runs_of real <"$BATS_FILE_TMPDIR/$release.json" | sed -E 's/ (passed|reproduced)$/ ok/')
  done
}

@test "the manual's table of bugs is true" {
  # Prints "SCENARIO RELEASE CELL" for each cell of a table that is filled in.
  cells() {
    awk -F ' *[|] *' '$2 == "Scenario" { split($0, releases) }
      /^[|] \[/ { for (i = 4; i < NF; i++) if ($i != "") print $2, releases[i], $i }' | sort
  }
  scripts/kubernetes-bugs "$BATS_FILE_TMPDIR"/*.json | cells >"$BATS_TEST_TMPDIR/measured"
  [[ -s $BATS_TEST_TMPDIR/measured ]]
  run -0 comm -23 "$BATS_TEST_TMPDIR/measured" <(cells <docs/kubernetes-bugs.md)
  [[ -z $output ]]
}
