#include "runner/expect.h"

#include "world/node.h"
#include "world/volume.h"

static char *(*const checks[])(SimStage *, const SimStep *) = {
    [SIM_ABOUT_JOB] = sim_expect_job,       [SIM_ABOUT_NODE] = sim_expect_node,
    [SIM_ABOUT_VOLUME] = sim_expect_volume, [SIM_ABOUT_CALL] = sim_expect_call,
    [SIM_ABOUT_ORDER] = sim_expect_order,   [SIM_ABOUT_METRIC] = sim_expect_metric,
};

gboolean sim_stage_expect(SimStage *stage, const SimStep *step) {
  SimTime deadline = sim_now(stage->sched) + step->expect->within;
  for (;;) {
    g_autofree char *mismatch = checks[step->expect->about](stage, step);
    if (sim_cancelled(stage->sched))
      return FALSE;
    if (mismatch == NULL)
      return TRUE;
    if (sim_now(stage->sched) >= deadline) {
      sim_rules_fail_step(stage->rules, sim_world_node(stage->world, step->select.node),
                          sim_world_volume(stage->world, step->select.volume), "%s", mismatch);
      return TRUE;
    }
    if (!sim_stage_advance(stage, deadline))
      return FALSE;
  }
}
