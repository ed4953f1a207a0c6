#!/usr/bin/env bats
# The check of includes, on a small project in which each kind of mistake is planted.

load ../e2e/common

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p fusefs harness/cli
  echo 'stagesim_layer(fusefs . PkgConfig::fuse)' >fusefs/CMakeLists.txt
  # shellcheck disable=SC2016
  echo 'stagesim_layer(cli ${CMAKE_CURRENT_SOURCE_DIR} runner all simulated language)' \
    >harness/cli/CMakeLists.txt
  cat >harness/CMakeLists.txt <<'END'
stagesim_layer(base base)
stagesim_layer(scenario scenario base
               fusefs) # (a comment)
# stagesim_layer(gone gone)
stagesim_layer(yaml scenario/yaml scenario)
stagesim_layer(language scenario/language yaml)
stagesim_layer(world world scenario)
stagesim_layer(rules rules world)
stagesim_layer(plugin plugin world)
stagesim_layer(simulated plugin/simulated plugin)
stagesim_layer(systems systems plugin)
stagesim_layer(nomad systems/nomad systems language)
stagesim_layer(model systems/nomad/model nomad)
stagesim_layer(client systems/nomad/model/client model)
stagesim_layer(server systems/nomad/model/server model)
stagesim_layer(engine systems/nomad/model/engine.c client server)
stagesim_layer(real systems/nomad/real nomad)
stagesim_layer(swarm systems/swarm systems)
stagesim_layer(all systems/all.c engine real swarm)
stagesim_layer(runner runner systems rules)
add_subdirectory(cli)
END
  local folder
  for folder in base scenario/{,yaml,language} world rules plugin/{,simulated} runner cli \
    systems/{,swarm,nomad/{,real,model/{,client,server}}}; do
    mkdir -p "harness/$folder"
    touch "harness/$folder/a.h"
  done
  touch fusefs/a.h harness/systems/all.h
}

check() {
  /usr/bin/python3 -B "$ROOT/scripts/check_layers.py"
}

plant() {
  echo "#include \"$2\"" >>"harness/$1"
}

# Fails unless an include of $2 in the file $1 is the one problem found, and is explained with $3.
include_is_refused() {
  plant "$1" "$2"
  run -1 check
  [[ ${#lines[@]} == 1 && $output == "harness/$1:1: includes "*"$3"* ]]
  rm "harness/$1"
}

# Fails unless a link from the layer $1 to the layer $2 is refused, and explained with $3.
link_is_refused() {
  sed -i.kept -E "s/^(stagesim_layer\($1 [^ )]+)/\1 $2/" harness/CMakeLists.txt
  run -1 check
  [[ ${lines[0]} == harness/CMakeLists.txt:*": $1 links "*"$3"* ]]
  mv harness/CMakeLists.txt{.kept,}
}

@test "a layer may include itself and what it links, directly or not" {
  plant world/b.c a.h
  plant world/b.c base/a.h
  plant world/b.c fusefs/a.h
  plant systems/nomad/model/client/b.c systems/nomad/model/a.h
  plant systems/nomad/model/engine.c systems/nomad/model/server/a.h
  plant systems/all.c systems/swarm/a.h
  plant systems/all.c systems/all.h
  mkdir harness/cli/program
  plant cli/program/b.c systems/all.h
  plant cli/program/b.c plugin/simulated/a.h
  printf '%s\n' '/*' '#include "cli/a.h"' '*/' '#include <glib.h>' >harness/base/b.c
  run -0 check
}

@test "it may include nothing else, however the path is written" {
  include_is_refused base/b.c world/a.h "base does not link"
  include_is_refused plugin/b.h rules/a.h "plugin does not link"
  include_is_refused plugin/b.c ../rules/a.h "plugin does not link"
  include_is_refused scenario/b.c yaml/a.h "scenario does not link"
  touch harness/world/calls.proto
  include_is_refused base/b.c world/calls.pb-c.h "base does not link"
  printf '\n # include <world/a.h>\n' >harness/base/b.c
  run -1 check
  [[ $output == "harness/base/b.c:2: includes harness/world/a.h, which base does not link" ]]
}

@test "some includes are never allowed" {
  include_is_refused runner/b.c systems/all.h "only cli/"
  include_is_refused systems/swarm/b.c plugin/simulated/a.h "only cli/"
  include_is_refused cli/b.c systems/nomad/a.h "only systems/all.c"
  include_is_refused systems/b.c swarm/a.h "only systems/all.c"
  include_is_refused systems/swarm/b.c systems/nomad/a.h "only systems/all.c"
  include_is_refused systems/swarm/b.c rules/a.h "no system links rules/"
  include_is_refused systems/nomad/real/b.c ../model/client/a.h "model/ and real/"
  include_is_refused systems/nomad/model/client/b.c ../server/a.h "client/ and server/"
  include_is_refused rules/b.c scenario/yaml/a.h "plain data"
  mkdir harness/systems/swarm/{client,server}
  touch harness/systems/swarm/client/a.h
  include_is_refused systems/swarm/server/b.c ../client/a.h "client/ and server/"
}

@test "nor are such links, though nothing uses them" {
  link_is_refused base world "declared after it"
  link_is_refused runner all "only cli/"
  link_is_refused runner simulated "only cli/"
  link_is_refused runner swarm "only systems/all.c"
  link_is_refused swarm nomad "only systems/all.c"
  link_is_refused swarm rules "no system links rules/"
  link_is_refused real model "model/ and real/"
  link_is_refused server client "client/ and server/"
  for layer in world rules plugin runner; do
    link_is_refused $layer yaml "plain data"
  done
}

@test "a link that is not allowed is found behind one that is" {
  sed -i 's/(systems systems plugin/& yaml/' harness/CMakeLists.txt
  run -1 check
  [[ $output == "harness/CMakeLists.txt:20: runner links yaml, but "* ]]
}

@test "a folder has to be declared" {
  mkdir harness/new
  touch harness/new/b.c
  run -1 check
  [[ $output == "harness/new/b.c:1: is in no layer" ]]
}

@test "outside systems/ only comments and strings name a system" {
  echo 'int nomad_x;' >harness/systems/all.c
  cat >harness/cli/b.c <<'END'
/* Nomad's,
 * or Swarm's */ char quote = '"', *help = "\" --nomad"; // nomad
END
  run -0 check
  echo 'RealNomad *swarm_name = IS_NOMAD;' >>harness/cli/b.c
  run -1 check
  [[ $output == "harness/cli/b.c:3: RealNomad "*swarm_name*IS_NOMAD* ]]
}
