#!/usr/bin/env bats
# Agents reach nothing outside their sandbox, and nothing of them outlives a run.
# shellcheck disable=SC2016 # The inner shell expands these.

load nomad
load processes
load ../e2e/cli

# Sends signal $1 to a run whose job has its volume, and checks that all of it goes.
end_a_run_with() {
  need_release 1.7.7
  printf '%s\n' 'volumes: [data]' 'steps:' '  - run: {job: a, volume: data}' '  - wait: 5m' >a.yaml
  before=$(host_state)
  TMPDIR=$PWD env --default-signal "$STAGESIM" run a.yaml --nomad "$NOMAD" 3>&- &
  pid=$!
  eventually has_mounted "$pid" per-alloc
  mapfile -t processes < <(descendants "$pid")
  [[ $(ps -o comm= -p "${processes[*]}" | grep -cx nomad) == 2 ]]

  kill "-$1" "$pid"
  eventually have_ended "$pid" "${processes[@]}"
  [[ $(host_state) == "$before" ]]
}

@test "Ctrl-C leaves nothing behind" {
  end_a_run_with INT
}

@test "kill -9 leaves nothing behind" {
  end_a_run_with KILL
}

@test "agents have only loopback, no cgroups, a read-only root and none of the user's environment" {
  need_release 1.11.3
  passing a >a.yaml
  before=$(host_state)
  NOMAD_TOKEN=private run -0 "$STAGESIM" shell a.yaml --nomad "$NOMAD" -- sh -c '
    for agent in $(grep -lx nomad /proc/[0-9]*/comm | xargs dirname); do
      echo "$(sed -n "s/^ *\([^ ]*\):.*/\1/p" "$agent/net/dev" | xargs)" \
        "$(grep -c cgroup "$agent/mounts")" \
        "$(awk "\$2 == \"/\" { print substr(\$4, 1, 2) }" "$agent/mounts")" \
        "$(grep -c private "$agent/environ")"
    done'
  [[ $output == $'lo 0 ro 0\nlo 0 ro 0' ]]
  [[ $(host_state) == "$before" ]]
}
