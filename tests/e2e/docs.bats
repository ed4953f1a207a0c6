#!/usr/bin/env bats
# Runs every example in the README and the manual; docs.py says what that means.

load common

@test "every example in the docs does what it shows" {
  run -0 /usr/bin/python3 "$BATS_TEST_DIRNAME/docs.py" "$STAGESIM" "$ROOT" "$BATS_TEST_TMPDIR"
}

@test "an example that does not is caught" {
  mkdir -p "$BATS_TEST_TMPDIR/project/docs"
  printf '%s\n' '```console' '$ echo one' 'two' '```' '```yaml' 'steps: [dance]' '```' \
    '[gone](docs/gone.md)' >"$BATS_TEST_TMPDIR/project/README.md"
  run -1 /usr/bin/python3 "$BATS_TEST_DIRNAME/docs.py" "$STAGESIM" "$BATS_TEST_TMPDIR/project" \
    "$BATS_TEST_TMPDIR"
  [[ $output == *"README.md:1:"* && $output == *"README.md:5:"* && $output == *docs/gone.md* ]]
}
