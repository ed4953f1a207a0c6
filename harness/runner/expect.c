#include "runner/expect.h"

static char *(*const checks[])(SimRunner *, const SimStep *) = {
    [SIM_ABOUT_JOB] = sim_expect_job,       [SIM_ABOUT_NODE] = sim_expect_node,
    [SIM_ABOUT_VOLUME] = sim_expect_volume, [SIM_ABOUT_CALL] = sim_expect_call,
    [SIM_ABOUT_ORDER] = sim_expect_order,   [SIM_ABOUT_METRIC] = sim_expect_metric,
};

static SimViolationSite site_of_mismatch(SimRunner *runner, const SimStep *step) {
  SimViolationSite site = sim_runner_site(runner, step);
  if (step->expect->about == SIM_ABOUT_NODE)
    site.backing = sim_expect_node_culprit(runner, step);
  return site;
}

gboolean sim_runner_expect(SimRunner *runner, const SimStep *step) {
  SimTime deadline = sim_now(runner->sched) + step->expect->within;
  for (;;) {
    g_autofree char *mismatch = checks[step->expect->about](runner, step);
    if (sim_cancelled(runner->sched))
      return FALSE;
    if (mismatch == NULL || sim_now(runner->sched) >= deadline) {
      if (mismatch != NULL)
        sim_rules_fail_step(runner->rules, site_of_mismatch(runner, step), "%s", mismatch);
      sim_rules_note_step(runner->rules, step);
      return TRUE;
    }
    if (!sim_runner_advance(runner, deadline))
      return FALSE;
  }
}
