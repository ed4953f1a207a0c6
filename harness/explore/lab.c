#include "explore/lab.h"

#include <stdatomic.h>

#define RUN_TIMEOUT (20 * SIM_SECOND)

/* What a run gets after the deadline, so that a finding in hand can still be written up. */
#define LEAST_RUN_TIMEOUT (200 * SIM_MILLISECOND)

SimRunOptions sim_lab_options(const SimLab *lab, const SimScenario *scenario, guint64 seed) {
  SimDuration left = lab->deadline - g_get_monotonic_time();
  return (SimRunOptions){
      .scenario = scenario,
      .system = lab->system,
      .engine = lab->system->model,
      .driver = lab->driver,
      .version = lab->version,
      .seed = seed,
      .timeout = CLAMP(left, LEAST_RUN_TIMEOUT, RUN_TIMEOUT),
      .stacks = lab->stacks,
  };
}

SimResult *sim_lab_run(const SimLab *lab, const SimScenario *scenario, guint64 seed) {
  atomic_fetch_add_explicit(lab->runs, 1, memory_order_relaxed);
  SimRunOptions options = sim_lab_options(lab, scenario, seed);
  return sim_run(&options);
}
