#!/usr/bin/env bats
# Runs every example in the README and the manual; docs.py says what that means.

load common

@test "every example in the docs does what it shows" {
  run -0 /usr/bin/python3 "$BATS_TEST_DIRNAME/docs.py" "$STAGESIM" "$ROOT" "$BATS_TEST_TMPDIR"
}

@test "an example that does not is caught" {
  mkdir -p "$BATS_TEST_TMPDIR/project/docs"
  printf '%s\n' '```console' '$ echo one' 'two' '```' '```yaml' 'steps: [dance]' '```' \
    >"$BATS_TEST_TMPDIR/project/README.md"
  run -1 /usr/bin/python3 "$BATS_TEST_DIRNAME/docs.py" "$STAGESIM" "$BATS_TEST_TMPDIR/project" \
    "$BATS_TEST_TMPDIR"
  [[ $output == *"README.md:1:"* && $output == *"README.md:5:"* ]]
}

@test "every link in the docs leads to something that is installed" {
  run -0 /usr/bin/python3 "$BATS_TEST_DIRNAME/links.py" "$ROOT"
}

@test "a link that does not is caught" {
  cd "$BATS_TEST_TMPDIR"
  mkdir docs tests
  echo '# Top' >README.md
  echo '[a](../README.md#top) [b](gone.md) [c](../README.md#bottom) [d](../tests)' >docs/page.md
  run -1 /usr/bin/python3 "$BATS_TEST_DIRNAME/links.py" .
  [[ ${#lines[@]} == 3 && $output == *gone.md*bottom*"../tests leads to what is not installed" ]]
}
