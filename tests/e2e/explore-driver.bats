#!/usr/bin/env bats
# `explore` on real code, with the test driver as that code.

load common
load cli
load ../driver/driver

@test "it finds a driver's fault from a healthy scenario, and writes a file that shows it" {
  need_fuse
  describe_driver --fault=wipe-on-start
  cat >healthy.yaml <<END
system: csi
volumes: [data, spare]
steps:
  - run: {job: web, volume: data}
  - write: {job: web, file: note, data: kept}
  - stop: web
  - run: {job: web, volume: data}
END
  run -1 "$STAGESIM" explore healthy.yaml --driver driver.yaml --shard 1/12 --out findings
  [[ $output == *"Covered the space"*"lost-data after "*"in 5 of 5 runs"* ]]
  run -1 grep spare findings/*lost-data*

  run -0 "$STAGESIM" run findings/*lost-data* --driver driver.yaml
  [[ $output == reproduced* ]]
  describe_driver
  run -1 "$STAGESIM" run findings/*lost-data* --driver driver.yaml
  [[ $output == fixed* ]]
}

@test "a driver that cannot start again is no clean result" {
  need_fuse
  cat >once <<END
#!/bin/sh
mkdir "\${1#--state=}/started" && exec "$TEST_DRIVER" "\$@"
END
  chmod +x once
  # shellcheck disable=SC2016
  printf '%s\n' 'command: [./once, "--state=${STATE}", --node-id=id-1]' "show: [$TEST_DRIVER]" >driver.yaml
  echo '{system: csi, volumes: [data], steps: [run: {job: web, volume: data}]}' >healthy.yaml
  run -3 "$STAGESIM" explore healthy.yaml --driver driver.yaml --shard 1/3 --out findings
  [[ $output == *"ended in error:"*"The driver on n1 exited"*.error* ]]
  run -3 "$STAGESIM" run "$(find findings -name '*.error' | head -1)" --driver driver.yaml
}
