# Small scenarios with known verdicts, and ways to run the program, for tests of the command line.

# Prints a scenario that passes. Its name is $1, and the other arguments are more lines.
passing() {
  printf '%s\n' "name: $1" "${@:2}" 'volumes: [{id: data}]' 'steps:' \
    '  - run: {job: web, volume: data}' '  - stop: {job: web}'
}

failing() {
  passing "$@"
  echo '  - expect: {job: web, state: running}'
}

# Prints a scenario whose verdict depends on the seed.
racy() {
  cat <<END
volumes: [{id: a}, {id: b}]
steps:
  - parallel: [{run: {job: a, volume: a}}, {run: {job: b, volume: b}}]
  - expect: {order: [{call: NodeStageVolume, volume: a}, {call: NodeStageVolume, volume: b}]}
END
}

# On Nomad before 1.8.0 it breaks wrong-volume at step 2, which its known bug names for the range $1.
colliding() {
  cat <<END
name: collision
versions: [1.7.7]
volumes: [{id: data, namespace: prod}, {id: data, namespace: dev}]
steps:
  - run: {job: api, volume: prod/data}
  - run: {job: test, volume: dev/data}
known_bugs: [{versions: "${1:-<1.8.0}", breaks: wrong-volume}]
END
}

# Runs stagesim with the arguments after the first, and prints the jq expression $1 for each run.
each_run() {
  "$STAGESIM" run "${@:2}" --json - 2>/dev/null | jq -r "[.runs[] | $1] | join(\" \")"
}

# Makes ./nomad-$1, which answers `version` as that release and can do nothing else.
fake_nomad() {
  cat >"nomad-$1" <<END
#!/bin/sh
[ "\$1" = version ] && echo "Nomad v$1" && exit 0
echo "this agent cannot start" >&2
exit 1
END
  chmod +x "nomad-$1"
}

# Runs a shell command line in a private mount namespace, with the other arguments as "$@".
in_private_mounts() {
  local user=()
  ((EUID == 0)) || user=(--map-root-user)
  unshare "${user[@]}" --mount sh -ec "$1" sh "${@:2}"
}

without_fuse() {
  # shellcheck disable=SC2016
  in_private_mounts 'mount -t tmpfs none /dev; exec "$@"' "$@"
}

# Runs a shell command line on a terminal.
on_terminal() {
  SHELL=/bin/sh TERM=xterm script --quiet --return --command "$1" /dev/null
}

setup() {
  unset GITHUB_ACTIONS NO_COLOR
  cd "$BATS_TEST_TMPDIR" || return
}
