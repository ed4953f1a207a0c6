#!/usr/bin/env bats
# `stagesim serve`, with curl as its gRPC client.
# shellcheck disable=SC2016 # The inner shell expands these.

load common
load cli

# Usage: csi SERVICE/METHOD TYPE FIELDS. Prints the call's gRPC status.
csi() {
  protoc-c --encode="csi.$2" -I "$ROOT/harness" "$ROOT/harness/plugin/services/csi.proto" <<<"$3" >message \
    2>warnings || cat warnings
  local size
  size=$(stat -c %s message)
  printf '%b' "$(printf '\\x%02x' 0 0 0 $((size >> 8)) $((size & 255)))" | cat - message >request
  curl --silent --max-time 30 --http2-prior-knowledge --noproxy '*' --unix-socket "${CSI_ENDPOINT#unix://}" \
    --header 'content-type: application/grpc' --data-binary @request --output response \
    --dump-header - "http://localhost/csi.v1.$1" | tr -d '\r' | sed -n 's/^grpc-status: //p'
}

mount_and_use_a_volume() {
  local capability='{mount {} access_mode {value: 1}}'
  local volume="volume_id: 'v' volume_capability $capability staging_target_path: '$PWD/staging'"
  csi Node/NodeStageVolume StageRequest "$volume"
  csi Controller/CreateVolume CreateRequest "name: 'v' volume_capabilities $capability"
  csi Node/NodeStageVolume StageRequest "$volume"
  csi Node/NodePublishVolume PublishRequest "$volume target_path: '$PWD/target'"
  echo written >target/file && cat staging/file
  csi Node/NodeUnpublishVolume UnmountRequest "volume_id: 'v' path: '$PWD/target'"
}

unpublish_what_is_not_the_plugins() {
  local capability='{mount {} access_mode {value: 1}}'
  csi Controller/CreateVolume CreateRequest "name: 'v' volume_capabilities $capability"
  for path in empty covered replaced; do
    csi Node/NodePublishVolume PublishRequest \
      "volume_id: 'v' volume_capability $capability target_path: '$PWD/$path'"
  done
  umount replaced
  for path in mounted covered replaced; do
    mount -t tmpfs tmpfs "$path" && echo "$path" >"$path/file"
  done
  for path in file link empty mounted covered replaced; do
    csi Node/NodeUnpublishVolume UnmountRequest "volume_id: 'v' path: '$PWD/$path'"
  done
  cat {mounted,covered,replaced}/file
}

export -f csi mount_and_use_a_volume unpublish_what_is_not_the_plugins

serve() {
  "$STAGESIM" serve --endpoint unix://csi.sock "$@"
}

@test "a command sees the mounts that it asks for, and they go with it" {
  need_fuse
  run -0 serve -- bash -c mount_and_use_a_volume
  [[ ${lines[*]} == "5 0 0 0 written 0" ]]
  [[ ! -e target && ! -e staging/file && ! -e csi.sock ]]
}

@test "it removes and unmounts nothing that it did not make" {
  need_fuse
  echo precious >file
  ln -s file link
  mkdir empty mounted
  run -0 serve -- bash -c unpublish_what_is_not_the_plugins
  [[ ${lines[*]} == "0 0 0 0 0 0 0 0 13 13 mounted covered replaced" ]]
  [[ $(<./link) == precious && -d empty ]]
}

@test "--strict refuses a stage before an attach, and --trace shows it" {
  need_fuse
  run -0 serve --strict --trace -- bash -c mount_and_use_a_volume
  [[ $output == *"CreateVolume v: OK"*"NodeStageVolume v $PWD/staging: FAILED_PRECONDITION"* ]]
}

@test "it exits with the command's status" {
  need_fuse
  run -42 serve -- sh -c 'exit 42'
  run -143 serve -- sh -c 'kill $$'
  run -127 serve -- ./nothing
}

@test "without a command it serves until a signal, and then removes its socket" {
  need_fuse
  export CSI_ENDPOINT=unix://$PWD/csi.sock
  "$STAGESIM" serve --endpoint "$CSI_ENDPOINT" 3>&- &
  pid=$!
  eventually test -S csi.sock
  run -3 serve -- true
  [[ $output == *"Address already in use" ]]
  [[ $(csi Identity/Probe Empty '') == 0 ]]
  kill -TERM "$pid"
  wait "$pid"
  [[ ! -e csi.sock ]]
}

@test "it replaces the socket of a server that was killed, and no other file" {
  need_fuse
  "$STAGESIM" serve --endpoint unix://csi.sock 3>&- &
  eventually test -S csi.sock
  kill -KILL $!
  eventually serve -- true

  echo precious >csi.sock
  run -3 serve -- true
  [[ $(<csi.sock) == precious ]]
}

@test "it needs a Unix socket" {
  run -2 "$STAGESIM" serve
  run -2 "$STAGESIM" serve --endpoint tcp://127.0.0.1:1
  [[ $output == *"--endpoint unix://"* ]]
}
