#!/usr/bin/env bats
# The FUSE disk as other programs and other users meet it.
# bats file_tags=slow
# shellcheck disable=SC2016

load common
load cli

setup() {
  need_fuse
  cd "$BATS_TEST_TMPDIR" || return
  printf '%s\n' 'volumes: [{id: data}]' 'steps: [run: {job: web, volume: data}]' >mounted.yaml
}

# Runs a command in the directory where the job has its volume.
in_volume() {
  "$STAGESIM" shell "$BATS_TEST_TMPDIR/mounted.yaml" -- \
    sh -ec 'cd "$STAGESIM_ROOT"/n1/per-alloc/*/data/*; mountpoint -q .; exec "$@"' sh "$@"
}

@test "fio reads back what it wrote" {
  need_program fio
  run -0 in_volume fio --output-format=json --size=4m --verify=crc32c --verify_fatal=1 \
    --name=sequential --rw=write --bs=256k --end_fsync=1 \
    --name=random --rw=randwrite --bsrange=512-64k --fsync=32 \
    --name=direct --rw=randrw --bs=4k --direct=1 --ioengine=libaio --iodepth=8 \
    --name=files --rw=randwrite --bs=8k --nrfiles=16 --ioengine=vsync
  jq -e '.jobs | length == 4 and all(.error == 0 and .read.io_bytes > 0)' <<<"$output"
}

@test "stress-ng's filesystem stressors pass" {
  need_program stress-ng
  for stressor in access chdir chmod chown copy-file dentry dir dirdeep dirmany dnotify fallocate \
    fcntl file-ioctl filename flock fpunch fsize fstat hdd inotify lease link locka lockf lockofd \
    mknod readahead rename revio seek symlink touch utime; do
    run -0 in_volume stress-ng "--$stressor" 1 "--$stressor-ops" 100 --timeout 1 --verify \
      --temp-path . --fstat-dir . --chdir-dirs 64 --dir-dirs 64 --dirdeep-inodes 500 \
      --copy-file-bytes 128m --fallocate-bytes 8m --hdd-bytes 8m --readahead-bytes 4m \
      --revio-bytes 4m --seek-size 8m
    # Newer releases close with counts, whose names have these words in them.
    output=$(grep -vE '(skipped|failed): 0$' <<<"$output")
    [[ $output == *' successful run'* && $output != *skip* && $output != *fail* ]]
  done
}

@test "an ordinary user reproduces the collision on FUSE" {
  run -0 "$ROOT/tests/e2e/unprivileged.sh" "$STAGESIM" run --disk fuse --target nomad@1.7.7 \
    --json - "$ROOT/tests/acceptance/namespace-collision.yaml"
  [[ $output == *'"reproduced"'* && $output == *'"fuse"'* ]]
}

@test "an ordinary user's command is root inside, and can unmount" {
  run -0 "$ROOT/tests/e2e/unprivileged.sh" "$STAGESIM" shell "$PWD/mounted.yaml" -- sh -ec '
    read -r inside outside _ </proc/self/uid_map
    [ "$inside" = 0 ] && [ "$outside" != 0 ] && echo mapped
    umount "$STAGESIM_ROOT"/n1/per-alloc/*/data/*
    findmnt -nlo SOURCE | grep /volumes/'
  [[ $output == mapped$'\n''stagesim[/volumes/default-data@'?']' ]]
}

@test "a user who cannot open /dev/fuse is told how to mend that" {
  run -3 in_private_mounts '
    mount -t tmpfs tmpfs /dev/shm && touch /dev/shm/closed && chmod 0 /dev/shm/closed
    mount --bind /dev/shm/closed /dev/fuse
    exec setpriv --bounding-set -dac_override --inh-caps -all "$@"' \
    "$STAGESIM" run --disk fuse mounted.yaml
  [[ $output == *'cannot open /dev/fuse: Permission denied'*'sudo chmod'* ]]
}

@test "Ctrl-Z does not freeze the terminal" {
  need_program script
  type_keys() {
    eventually test -e started
    printf '\032'
    sleep 0.2
    printf 'typed\n'
    eventually test -e ended
  }
  on_terminal "timeout --foreground 60 '$STAGESIM' shell mounted.yaml -- \
    sh -c ': >started; read -r line; echo \$line >ended'" < <(type_keys)
  [ "$(cat ended)" = typed ]
}
