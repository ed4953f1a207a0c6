# For tests of what a run on binaries leaves behind.

descendants() {
  local child
  for child in $(pgrep -P "$1"); do
    echo "$child"
    descendants "$child"
  done
}

# Whether a process under $1 sees a mount whose path holds $2.
has_mounted() {
  local pid
  for pid in $(descendants "$1"); do
    ! grep -qsF "$2" "/proc/$pid/mountinfo" || return 0
  done
  return 1
}

have_ended() {
  ! ps -o stat= -p "$*" | grep -qv '^Z'
}

host_state() {
  findmnt -rn -o TARGET,FSTYPE
  find /sys/fs/cgroup -maxdepth 2 \( -name 'nomad*' -o -name 'kube*' \) 2>/dev/null
  find "$BATS_TEST_TMPDIR"
}
