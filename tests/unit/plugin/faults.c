#include "plugin/faults.h"

#include <criterion/criterion.h>

#include "support/rig.h"
#include "world/node.h"

static SimCode stage(Rig *rig, const char *volume) {
  return rig_call(rig, SIM_CALL_NODE_STAGE, rig->n1, volume, volume, NULL);
}

static gboolean is_staged(const Rig *rig, const char *volume) {
  return sim_node_mount_at(rig->n1, volume) != NULL;
}

RigTestWith(fail, skips_then_strikes_so_many_times, "",
            "- fail: {call: NodeStageVolume, volume: a, skip: 1, times: 2, code: aborted}") {
  const SimCallFault *fault = sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  const SimCode codes[] = {SIM_CODE_OK, SIM_CODE_ABORTED, SIM_CODE_ABORTED, SIM_CODE_OK};
  for (gsize i = 0; i < G_N_ELEMENTS(codes); i++) {
    cr_assert_eq(stage(rig, "b"), SIM_CODE_OK);
    cr_assert_eq(stage(rig, "a"), codes[i]);
  }
  cr_assert_eq(fault->fired, 2);
}

RigTestWith(fail, with_effect_does_the_work_and_a_false_success_does_not, "",
            "- fail: {call: NodeStageVolume, volume: a, effect: true}\n"
            "- fail: {call: NodeStageVolume, volume: b, code: OK}") {
  sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  sim_plugin_arm(rig->plugin, rig_step(rig, 1));
  cr_assert_eq(stage(rig, "a"), SIM_CODE_INTERNAL);
  cr_assert_eq(stage(rig, "b"), SIM_CODE_OK);
  cr_assert(is_staged(rig, "a"));
  cr_assert_not(is_staged(rig, "b"));
}

RigTestWith(fail, a_storm_is_logged_once_with_its_count, "",
            "- fail: {call: NodeUnstageVolume, times: always}") {
  sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  for (int i = 0; i < 15; i++)
    rig_call(rig, SIM_CALL_NODE_UNSTAGE, rig->n1, "a", "s", NULL);
  const GPtrArray *events = rig->world->log.events;
  cr_assert_eq(events->len, 1);
  cr_assert_eq(((const SimEvent *)events->pdata[0])->repeats, 15);
}

RigTestWith(hold, parks_a_call_before_or_after_its_work, "",
            "- hold: {call: NodeStageVolume, volume: a}\n"
            "- hold: {call: NodeStageVolume, volume: b, effect: true}") {
  sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  sim_plugin_arm(rig->plugin, rig_step(rig, 1));
  const int *before = rig_call_aside(rig, SIM_CALL_NODE_STAGE, "a", "a", NULL);
  const int *after = rig_call_aside(rig, SIM_CALL_NODE_STAGE, "b", "b", NULL);
  cr_assert(*before == -1 && !is_staged(rig, "a"));
  cr_assert(*after == -1 && is_staged(rig, "b"));

  cr_assert_eq(sim_plugin_release(rig->plugin, &rig_step(rig, 0)->select), 1);
  rig_settle(rig);
  cr_assert(*before == SIM_CODE_OK && is_staged(rig, "a"));
  cr_assert_eq(*after, -1);
}

RigTestWith(hold, outlasts_its_callers_deadline, "", "- hold: {call: NodeStageVolume}") {
  SimCallFault *hold = sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  SimRequest request = rig_request(rig, SIM_CALL_NODE_STAGE, rig->n1, "a", "a", NULL);
  cr_assert_eq(sim_plugin_call(rig->plugin, rig->n1, &request, SIM_SECOND).code,
               SIM_CODE_DEADLINE_EXCEEDED);
  sim_plugin_disarm(rig->plugin, hold);
  rig_settle(rig);
  cr_assert(is_staged(rig, "a"));
}

RigTestWith(hold, ends_with_the_plugin, "", "- hold: {call: NodeStageVolume}") {
  sim_plugin_arm(rig->plugin, rig_step(rig, 0));
  const int *code = rig_call_aside(rig, SIM_CALL_NODE_STAGE, "a", "a", NULL);
  sim_plugin_stop(rig->plugin, rig->n1);
  rig_settle(rig);
  cr_assert_eq(*code, SIM_CODE_UNAVAILABLE);
  cr_assert_eq(stage(rig, "a"), SIM_CODE_UNAVAILABLE);
  cr_assert_not(is_staged(rig, "a"));
}
