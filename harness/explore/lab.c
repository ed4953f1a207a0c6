#include "explore/lab.h"

#include <stdatomic.h>

#define RUN_TIMEOUT (20 * SIM_SECOND)

SimRunOptions sim_lab_options(const SimLab *lab, const SimScenario *scenario, guint64 seed) {
  return (SimRunOptions){
      .scenario = scenario,
      .system = lab->system,
      .engine = lab->system->model,
      .version = lab->version,
      .seed = seed,
      .timeout = RUN_TIMEOUT,
      .stacks = lab->stacks,
  };
}

SimResult *sim_lab_run(const SimLab *lab, const SimScenario *scenario, guint64 seed) {
  atomic_fetch_add_explicit(lab->runs, 1, memory_order_relaxed);
  SimRunOptions options = sim_lab_options(lab, scenario, seed);
  return sim_run(&options);
}
