#!/usr/bin/env bats
# `explore` on real Kubernetes.
# bats file_tags=bulk

load kubernetes

@test "from a life cycle alone, it finds that a restart before the unstage loses the mount" {
  need_release 1.34.3
  cd "$BATS_TEST_TMPDIR"
  cat >healthy.yaml <<END
system: kubernetes
grace: 5s
volumes: [data]
steps: [run: {job: web, volume: data}, stop: web]
END
  # This shard has only the disturbance that the whole search would try second.
  run -1 "$STAGESIM" explore healthy.yaml --kubernetes "$KUBERNETES" --shard 2/1000 --jobs 3 \
    --out findings
  [[ $output == *"detach-while-mounted after a failed call and an agent restart, in 4 steps"* ]]
  grep 'fail: {call: NodeUnstageVolume' findings/*detach-while-mounted*.yaml
}
