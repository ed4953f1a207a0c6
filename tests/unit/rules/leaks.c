/* The rules about what remains, each kept and then broken. */
#include <criterion/criterion.h>

#include "support/rig.h"
#include "world/node.h"
#include "world/volume.h"

static void assert_leaks(Rig *rig, const char *rules) {
  cr_assert_eq(sim_rules_has_leaks(rig->rules, FALSE), *rules != '\0');
  sim_rules_check_leaks(rig->rules, FALSE);
  rig_assert_broke(rig, rules);
}

static void stop(SimAlloc *alloc) {
  sim_alloc_exit_task(alloc);
  sim_alloc_set_state(alloc, SIM_JOB_STOPPED);
}

RigTest(leaks, mounts_and_attachments_are_needed_while_their_job_lives) {
  rig_mount(rig, "a", "s/a", "t/1");
  SimAlloc *alloc = rig_start_task(rig, "t/1");
  assert_leaks(rig, "");
  stop(alloc);
  assert_leaks(rig, "leaked-mount leaked-mount leaked-attachment");
}

RigTest(leaks, a_staging_path_that_no_target_comes_from) {
  rig_mount(rig, "a", "s/new", "t/1");
  rig_start_task(rig, "t/1");
  rig_call(rig, SIM_CALL_NODE_STAGE, rig->n1, "a", "s/old", NULL);
  assert_leaks(rig, "double-staging leaked-mount");
}

RigTest(leaks, a_job_that_waits_for_a_place_needs_its_attachment) {
  const SimRunSpec *run = rig->scenario->steps.items[0].run;
  SimJob *job = sim_world_job(rig->world, run->job);
  rig_call(rig, SIM_CALL_CONTROLLER_PUBLISH, rig->n2, "a", NULL, NULL);
  sim_job_submit(job, run);
  assert_leaks(rig, "");
  sim_job_withdraw(job);
  assert_leaks(rig, "leaked-attachment");
}

RigTest(leaks, stuck_claim) {
  rig_mount(rig, "a", "s/a", "t/1");
  SimAlloc *first = rig_start_task(rig, "t/1");
  sim_volume_set_claim(first->uses.items[0].volume, first, SIM_CLAIM_TAKEN);
  rig_start_task(rig, "t/1");
  assert_leaks(rig, "");
  stop(first);
  assert_leaks(rig, "stuck-claim");
}

RigTest(leaks, a_task_that_is_never_stopped_has_a_stuck_claim) {
  rig_mount(rig, "a", "s/a", "t/1");
  SimAlloc *alloc = rig_start_task(rig, "t/1");
  sim_volume_set_claim(alloc->uses.items[0].volume, alloc, SIM_CLAIM_TAKEN);
  sim_alloc_set_state(alloc, SIM_JOB_STOPPING);
  assert_leaks(rig, "");
  cr_assert(sim_sleep(rig->world->sched, SIM_MINUTE));
  sim_node_set_partitioned(rig->n1, TRUE);
  assert_leaks(rig, "");
  sim_node_set_partitioned(rig->n1, FALSE);
  assert_leaks(rig, "stuck-claim");
}

RigTest(leaks, an_exempt_volume_covers_no_other) {
  rig_mount(rig, "a", "s/a", "t/1");
  sim_rules_exempt(rig->rules, sim_world_find_backing(rig->world, "a"));
  assert_leaks(rig, "");
  rig_call(rig, SIM_CALL_CONTROLLER_PUBLISH, rig->n1, "b", NULL, NULL);
  assert_leaks(rig, "leaked-attachment");
}

RigTest(leaks, some_systems_keep_a_disk_mounted_until_it_is_deleted) {
  rig_mount(rig, "a", "s/a", "t/1");
  cr_assert_not(sim_rules_has_leaks(rig->rules, TRUE));
  sim_world_find_backing(rig->world, "a")->deleted = TRUE;
  cr_assert(sim_rules_has_leaks(rig->rules, TRUE));
}

RigTest(leaks, leftover_directory_warns) {
  rig_mount(rig, "a", "s/a", "t/1");
  rig_call(rig, SIM_CALL_NODE_UNPUBLISH, rig->n1, "a", NULL, "t/1");
  sim_rules_check_leftovers(rig->rules);
  rig_assert_broke(rig, "");
  rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "a", "s/a", NULL);
  sim_rules_check_leftovers(rig->rules);
  rig_assert_broke(rig, "leftover-directory");
}
