# Loaded by the Bats files that run the test driver.

TEST_DRIVER=$(dirname "$STAGESIM")/test-driver

# Prints the test driver's command, with these further arguments, as a YAML list.
# shellcheck disable=SC2016 # stagesim expands these.
driver_command() {
  printf '"%s", ' "$TEST_DRIVER" '--state=${STATE}' '--node-id=id-${NODE}' "$@" | sed 's/^/[/; s/, $/]/'
}

# Writes ./driver.yaml for the test driver with these arguments.
describe_driver() {
  printf '%s\n' "command: $(driver_command "$@")" "upgrade_from: $(driver_command "$@")" \
    'state: shared' >driver.yaml
}
