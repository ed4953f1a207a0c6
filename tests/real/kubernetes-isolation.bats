#!/usr/bin/env bats
# A cluster reaches and changes nothing outside its sandbox, and nothing of it outlives a run.
# shellcheck disable=SC2016 # The inner shell expands these.

load kubernetes
load processes
load ../e2e/cli

kernel_settings() {
  (cd /proc/sys && grep -s . vm/{overcommit_memory,panic_on_oom} kernel/{panic,panic_on_oops,hostname} \
    kernel/keys/root_max{keys,bytes})
  find /sys/fs/cgroup -maxdepth 2 -name cgroup.subtree_control -exec grep . {} + || true
}

@test "kubelet is not the machine's root, and kill -9 leaves nothing behind" {
  need_release 1.34.3
  printf '%s\n' 'system: kubernetes' 'volumes: [data]' 'steps:' '  - run: {job: a, volume: data}' \
    '  - wait: 5m' >a.yaml
  before=$(host_state && kernel_settings)
  TMPDIR=$PWD "$STAGESIM" run a.yaml --kubernetes "$KUBERNETES" 3>&- &
  pid=$!
  eventually has_mounted "$pid" kubernetes.io~csi || eventually has_mounted "$pid" kubernetes.io~csi
  mapfile -t processes < <(descendants "$pid")
  agents=$(ps -o comm=,uid= -p "${processes[*]}" | awk '/^(etcd|kube)/ { print $1, $2 }' | LC_ALL=C sort)

  kill -KILL "$pid"
  eventually have_ended "$pid" "${processes[@]}"
  [[ $(host_state && kernel_settings) == "$before" ]]
  user=$((EUID == 0 ? 65534 : EUID))
  [[ $agents == "$(printf "%s $user\n" etcd kube-apiserver kube-controller kubelet)" ]]
}

@test "an ordinary user gets a shell with kubectl, beside a kubelet that can reach nothing" {
  need_release 1.34.3
  passing a 'system: kubernetes' >a.yaml
  chmod a+rx .
  AWS_SECRET_ACCESS_KEY=private run -0 "$ROOT/tests/e2e/unprivileged.sh" "$STAGESIM" shell a.yaml \
    --at 1 --kubernetes "$KUBERNETES" -- sh -c '
    kubectl get pods -o jsonpath="{.items[*].metadata.name} {.items[*].status.phase} "
    kubelet=$(dirname "$(grep -lx kubelet /proc/[0-9]*/comm)")
    echo "$(sed -n "s/^ *\([^ ]*\):.*/\1/p" "$kubelet/net/dev" | xargs)" \
      "$(awk "/ (\/|\/proc\/sys|\/sys\/fs\/cgroup) / { print substr(\$4, 1, 2) }" "$kubelet/mounts" | xargs)" \
      "$(grep -c private "$kubelet/environ")"'
  [[ $output == "web-0 Running lo ro ro ro 0" ]]
}

@test "no program tries an address beyond loopback" {
  need_program strace
  need_release 1.23.6
  passing a 'system: kubernetes' >a.yaml
  # LeakSanitizer cannot work under a tracer.
  ASAN_OPTIONS=detect_leaks=0 run -0 strace -f --seccomp-bpf -qq -o calls \
    -e trace=connect,sendto,sendmsg,sendmmsg -e signal=none "$STAGESIM" run a.yaml \
    --kubernetes "$KUBERNETES"
  addresses=$(grep -oE 'inet_addr\("[^"]*|inet_pton\(AF_INET6, "[^"]*' calls | sed 's/.*"//' | sort -u)
  echo "$addresses"
  grep -qx 127.0.0.1 <<<"$addresses"
  run -1 grep -vxE '127\.0\.0\.1|::1' <<<"$addresses"
}
