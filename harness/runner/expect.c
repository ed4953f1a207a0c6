#include "runner/expect.h"

#include "world/node.h"
#include "world/volume.h"

static char *(*const checks[])(SimRunner *, const SimStep *) = {
    [SIM_ABOUT_JOB] = sim_expect_job,       [SIM_ABOUT_NODE] = sim_expect_node,
    [SIM_ABOUT_VOLUME] = sim_expect_volume, [SIM_ABOUT_CALL] = sim_expect_call,
    [SIM_ABOUT_ORDER] = sim_expect_order,   [SIM_ABOUT_METRIC] = sim_expect_metric,
};

gboolean sim_runner_expect(SimRunner *runner, const SimStep *step) {
  SimTime deadline = sim_now(runner->sched) + step->expect->within;
  for (;;) {
    g_autofree char *mismatch = checks[step->expect->about](runner, step);
    if (sim_cancelled(runner->sched))
      return FALSE;
    if (mismatch == NULL)
      return TRUE;
    if (sim_now(runner->sched) >= deadline) {
      sim_rules_fail_step(runner->rules, sim_world_node(runner->world, step->select.node),
                          sim_world_volume(runner->world, step->select.volume), "%s", mismatch);
      return TRUE;
    }
    if (!sim_runner_advance(runner, deadline))
      return FALSE;
  }
}
