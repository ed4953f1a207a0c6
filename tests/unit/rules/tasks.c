/* The rules about what a task finds, each kept and then broken. */
#include <criterion/criterion.h>

#include "support/rig.h"
#include "world/node.h"
#include "world/volume.h"

RigTest(rules, wrong_volume_when_a_task_starts) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_mount(rig, "b", "s/b", "t/2");
  rig_start_task(rig, "t/1");
  rig_assert_broke(rig, "");
  rig_start_task(rig, "t/2");
  rig_assert_broke(rig, "wrong-volume");
  cr_assert_str_eq(sim_rules_violations(rig->rules).items[0].message,
                   "job web@2 asked for volume a, but t/2 on n1 shows volume b");
}

RigTest(rules, a_task_keeps_its_volume_in_use_without_its_target) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_start_task(rig, "t/1");
  cr_assert_eq(sim_node_unmount(rig->n1, "t/1", FALSE), 0);
  rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "a", "s/a", NULL);
  rig_assert_broke(rig, "");
  rig_call(rig, SIM_CALL_CONTROLLER_UNPUBLISH, rig->n1, "a", NULL, NULL);
  rig_assert_broke(rig, "detach-while-mounted");
  cr_assert_str_eq(sim_rules_violations(rig->rules).items[0].harm, "job web now gets EIO");
}

RigTest(rules, dead_mount) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_start_task(rig, "t/1");
  sim_node_kill_mounts(rig->n1);
  rig_assert_broke(rig, "");
  rig_start_task(rig, "t/1");
  rig_assert_broke(rig, "dead-mount");
}

RigTest(rules, stale_data) {
  SimBacking *backing = sim_world_find_backing(rig->world, "a");
  rig_mount(rig, "a", "s/a", "t/1");
  cr_assert_eq(sim_root_write(rig->n1->root, "t/1/secret", "old", TRUE), 0);
  sim_backing_note_write(backing, "secret", "old");
  rig_start_task(rig, "t/1");
  rig_assert_broke(rig, "");

  sim_backing_mark_deleted_data(backing);
  rig_start_task(rig, "t/1");
  rig_assert_broke(rig, "stale-data");

  cr_assert_eq(sim_root_remove(rig->n1->root, "t/1/secret"), 0);
  rig_start_task(rig, "t/1");
  rig_assert_broke(rig, "");
}
