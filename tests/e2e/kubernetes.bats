#!/usr/bin/env bats
# Kubernetes scenarios without binaries, or with a folder that will not do.

load common
load cli

# Makes ./bin, whose kubelet says that it is release $1. No program in it can do anything else.
fake_kubernetes() {
  mkdir -p bin
  for program in kubelet kube-apiserver kube-controller-manager etcd; do
    # shellcheck disable=SC2016
    printf '%s\n' '#!/bin/sh' '[ "$1" = --version ] && echo "Kubernetes v'"$1"'" && exit' \
      'echo "cannot start" >&2; exit 7' >"bin/$program"
  done
  chmod a+rx bin/*
}

# Runs a scenario on the folder $1, and leaves the reason for its error in $output.
run_in_error() {
  need_fuse
  passing a 'system: kubernetes' >a.yaml
  run -3 --separate-stderr "$STAGESIM" run a.yaml --kubernetes "$1" --logs logs --json -
  output=$(jq -er '.runs[0] | select(.status == "error") | .reason' <<<"$output")
}

@test "without binaries a scenario is skipped, and the reason says how to get them" {
  passing a 'system: kubernetes' 'versions: [1.24.3, 1.34.3]' >a.yaml
  [[ $(each_run '.status + ": " + .reason' a.yaml) == skipped:*"--kubernetes DIR"*conda-forge* ]]
  [[ $(each_run .version a.yaml) == 1.34.3 ]]
}

@test "what is left out is refused by name" {
  for step in 'run: {job: a, volume: data, attachment_mode: block-device}' 'expand: data' 'create: {id: b}'; do
    printf '%s\n' 'system: kubernetes' 'volumes: [data]' "steps: [{$step}]" >a.yaml
    run -2 "$STAGESIM" check a.yaml
    [[ $output =~ \"(attachment_mode|expand|create)\"\ means\ nothing\ here\ on\ kubernetes ]]
  done
}

@test "a folder that will not do is an error that names the cause" {
  run_in_error bin
  [[ $output == *"bin: No such file or directory" ]]
  fake_kubernetes 1.19.16
  run_in_error bin
  [[ $output == *"is Kubernetes 1.19.16, and only >=1.20.0 can be run" ]]
  run_in_error bin/kubelet
  [[ $output == *"kubelet is not a folder"* ]]
  run_in_error .
  [[ $output == *"has no kubelet; give $PWD/bin, which does" ]]
  printf '%s\n' '#!/bin/sh' 'echo Consul v1.2.3' >bin/kubelet
  run_in_error bin
  [[ $output == *"is not a kubelet"*"Consul v1.2.3" ]]
  rm bin/kube-apiserver
  run_in_error bin
  [[ $output == *"bin has no kube-apiserver" ]]
}

@test "etcd can come from PATH, through a link, and its exit is an error with its log" {
  fake_kubernetes 1.35.0-alpha.1.7+0123abc
  mkdir elsewhere links
  mv bin/etcd elsewhere
  ln -s ../elsewhere/etcd links
  PATH=$PWD/links:$PATH run_in_error bin
  [[ $output == "etcd exited with status 7"*"cannot start" ]]
  [[ $(cat logs/*/etcd.log) == "cannot start" ]]
}

@test "a node whose name Kubernetes refuses skips the run" {
  need_fuse
  fake_kubernetes 1.34.3
  passing a 'system: kubernetes' 'nodes: [Node One]' >a.yaml
  [[ $(each_run '.status + ": " + .reason' a.yaml --kubernetes bin) == "skipped: cannot be run: a node's name"* ]]
}

@test "doctor checks a folder" {
  need_fuse
  fake_kubernetes 1.34.3
  run -0 "$STAGESIM" doctor --kubernetes bin
  [[ $output == *"bin is Kubernetes 1.34.3"* ]]
  rm bin/kubelet
  run -3 "$STAGESIM" doctor --kubernetes bin
}
