#include "explore/search_context.h"

#include <stdatomic.h>

#include "base/error.h"

#define RUN_TIMEOUT (20 * SIM_SECOND)

/* What a run gets after the deadline, so that a finding in hand can still be written up. */
#define LEAST_RUN_TIMEOUT (200 * SIM_MILLISECOND)

SimRunOptions sim_search_context_options(const SimSearchContext *context,
                                         const SimScenario *scenario, guint64 seed) {
  SimDuration left = context->deadline - g_get_monotonic_time();
  return (SimRunOptions){
      .scenario = scenario,
      .system = context->system,
      .engine = context->system->model,
      .driver = context->driver,
      .version = context->version,
      .seed = seed,
      .timeout = CLAMP(left, LEAST_RUN_TIMEOUT, RUN_TIMEOUT),
      .stacks = context->stacks,
  };
}

SimResult *sim_search_context_run(const SimSearchContext *context, const SimScenario *scenario,
                                  guint64 seed) {
  atomic_fetch_add_explicit(context->runs, 1, memory_order_relaxed);
  SimRunOptions options = sim_search_context_options(context, scenario, seed);
  return sim_run(&options);
}

gboolean sim_search_context_check_health(const SimSearchContext *context, const SimResult *result,
                                         GError **error) {
  if (result == NULL ||
      (result->status == SIM_STATUS_ERROR && !sim_search_context_has_time(context)))
    return sim_fail(error, SIM_ERROR_INVALID,
                    "one run of it takes longer than its share of --budget");
  if (result->status == SIM_STATUS_SKIPPED)
    return sim_fail(error, SIM_ERROR_INVALID, "%s", result->reason);
  if (result->status == SIM_STATUS_ERROR)
    return sim_fail(error, SIM_ERROR_FAILED, "%s", result->reason);
  if (result->violations.len == 0)
    return TRUE;
  const SimViolation *cause = result->violations.items;
  return sim_fail(error, SIM_ERROR_INVALID, "it is not healthy to begin with: step %u breaks %s",
                  cause->step, sim_name_of(&sim_rule_names, cause->rule));
}
