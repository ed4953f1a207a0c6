/* Runs scenarios on a model, in this process and on the memory disk, so that no privilege is needed
 * and nothing on the machine changes. */
#pragma once

#include "runner/run.h"

typedef struct {
  const SimDriver *driver;
  SimStacks *stacks;
} SimModelRunner;

static inline SimResult *sim_model_run(const SimModelRunner *runner, const SimSystem *system,
                                       const SimScenario *scenario, const SimVersion *version,
                                       guint64 seed) {
  return sim_run(&(SimRunOptions){.scenario = scenario,
                                  .system = system,
                                  .engine = system->model,
                                  .driver = runner->driver,
                                  .version = *version,
                                  .seed = seed,
                                  .timeout = SIM_MINUTE,
                                  .stacks = runner->stacks});
}
