#!/usr/bin/env bats
# The JSON Schema and the loader agree.

load common

# Debian's packages of Python modules are for this interpreter, whatever comes first on PATH.
PYTHON=/usr/bin/python3

setup() {
  "$PYTHON" -c 'import jsonschema, yaml' ||
    unavailable "python3-jsonschema and python3-yaml are not installed"
  "$STAGESIM" schema >"$BATS_TEST_TMPDIR/schema.json"
}

# Fails unless the schema gives the verdict $1 for each of the files that follow.
schema_says() {
  local verdict=$1
  shift
  run -0 "$PYTHON" "$BATS_TEST_DIRNAME/schema_check.py" "$BATS_TEST_TMPDIR/schema.json" "$@"
  [[ ${#lines[@]} -eq $# ]]
  run -1 grep -v "^$verdict " <<<"$output"
}

@test "both accept the library, the acceptance scenarios and loosely written forms" {
  mapfile -t files < <(find "$ROOT/scenarios" "$ROOT/tests/acceptance" -name '*.yaml')
  [[ ${#files[@]} -gt 16 ]]
  files+=("$ROOT/tests/data/scenario/loose.yaml")
  run -0 "$STAGESIM" check "${files[@]}"
  schema_says valid "${files[@]}"
}

@test "both refuse each malformed scenario" {
  cd "$BATS_TEST_TMPDIR"
  csplit --quiet --prefix=bad --suffix-format=%02d.yaml \
    "$ROOT/tests/data/scenario/malformed.yaml" '/^---$/' '{*}'
  files=(bad*.yaml)
  [[ ${#files[@]} -gt 40 ]]
  for file in "${files[@]}"; do
    run -2 "$STAGESIM" check "$file"
    [[ $output =~ $file:[0-9]+:[0-9]+: ]]
  done
  schema_says invalid "${files[@]}"
}

@test "the schema describes each key, and gives defaults" {
  cd "$BATS_TEST_TMPDIR"
  jq -e '[.definitions | .. | .properties? | objects | .[] | has("description")] | all' schema.json
  jq -e '.definitions["nomad.scenario"].anyOf[0].properties.grace.default == "70s"' schema.json
}
