/* Mistakes in the words for controllers, servers, partitions and kinds of job. */
#include "loading.h"

Test(clusters, refuse_a_part_that_no_node_runs) {
  assert_refusals(sim_all_dialects(), "nodes: [a, b]\n",
                  REFUSALS({"plugin: {controllers: [§c]}\nsteps: []", "is not declared"},
                           {"plugin: {controllers: [a, §a]}\nsteps: []", "already has"},
                           {"steps: [plugin: {node: a, action: stop, §part: node}]", "no effect"}));
  assert_refusals(
      sim_all_dialects(), "nodes: [a, b]\nplugin: {controllers: [a]}\nsteps:\n- plugin: ",
      REFUSALS({"{node: §b, action: stop, part: controller}", "not among the \"controllers\""},
               {"{node: a, action: stop, part: controller, §mounts: die}", "has none"}));
}

Test(clusters, refuse_keys_that_contradict_each_other) {
  assert_refusals(
      sim_all_dialects(), "volumes: [v]\nsteps:\n- ",
      REFUSALS(
          {"upgrade: {server: true, §node: n1}", "no effect"},
          {"partition: {until: §off}", "can wait for", "down or cut"},
          {"break: {path: x, errno: EIO, §until: unstaged}", "no effect"},
          {"run: {job: j, volume: v, global: true, §batch: true}", "no effect"},
          {"run: {job: j, volume: v, refused: §soon}", "a range of versions"},
          {"run: {job: j, volume: v, disconnect: {lost_after: 1s, §stop_after: 1s}}", "not both"}));
}

Test(clusters, tell_jobs_of_one_name_apart) {
  assert_refusals(
      sim_all_dialects(), "volumes: [{id: a, namespace: x}, {id: b, namespace: y}]\nsteps:\n",
      REFUSALS({"- run: {job: §x/j, volume: y/b}", "cannot mount"},
               {"- run: {job: x/j, volume: a}\n- run: {job: y/j, volume: b}\n- stop: §j",
                "is not declared", "x/j or y/j"}));
}

Test(clusters, allow_a_job_without_volumes_only_on_nomad) {
  assert_refusals(sim_all_dialects(), "steps: [run: {job: j, volumes: ",
                  REFUSALS({"§[]}]\nsystem: swarm", "needs at least one volume"},
                           {"§[]}]\nsystem: mesos", "needs at least one volume"}));
}
