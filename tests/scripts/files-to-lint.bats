#!/usr/bin/env bats
# Which files `./dev lint` checks.

load ../e2e/common

commit() {
  git add --all
  git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Change
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  git init --quiet --initial-branch main
  mkdir -p harness/{a,b}
  touch .clang-tidy README.md LICENSE harness/a/{low.h,other.c}
  echo '#include "low.h"' >harness/a/high.h
  echo '#include "a/high.h"' >harness/b/user.c
  echo '#!/usr/bin/env bash' >tool
  commit
  git switch --quiet --create work
}

EVERY_FILE="harness/a/high.h harness/a/low.h harness/a/other.c harness/b/user.c tool"

chosen() {
  /usr/bin/python3 -B "$ROOT/scripts/files_to_lint.py" "$@" | xargs
}

@test "a changed header brings what includes it, directly or not" {
  [[ $(chosen) == "" ]]
  echo >>harness/a/low.h
  [[ $(chosen) == "harness/a/high.h harness/a/low.h harness/b/user.c" ]]
}

@test "committed and new files count, and deleted ones do not" {
  echo >>tool
  commit
  touch new.py
  rm harness/a/other.c
  [[ $(chosen) == "new.py tool" ]]
}

@test "changes are counted from the upstream branch, where there is one" {
  echo >>tool
  commit
  git switch --quiet --create more --track work
  echo >>harness/a/other.c
  commit
  [[ $(chosen) == harness/a/other.c ]]
}

@test "all is checked on request, when the settings change, or with nothing to compare with" {
  [[ $(chosen --all) == "$EVERY_FILE" ]]
  echo >>.clang-tidy
  [[ $(chosen) == "$EVERY_FILE" ]]
  git restore .clang-tidy
  git branch --quiet --delete main
  [[ $(chosen) == "$EVERY_FILE" ]]
}
