#include "systems/nomad/real/engine.h"

static gboolean expects_metric(SimSteps steps) {
  SIM_EACH (step, steps)
    if ((step->expect != NULL && step->expect->about == SIM_ABOUT_METRIC) ||
        expects_metric(step->parallel))
      return TRUE;
  return FALSE;
}

const char *nomad_real_unsupported(const SimScenario *scenario) {
  if (!sim_overrides_are_empty(scenario->switches))
    return "it sets switches";
  if (expects_metric(scenario->steps))
    return "it expects a metric";
  SIM_EACH (volume, scenario->fixture.volumes)
    if (volume->claims.len > 0 || volume->access_mode != SIM_ACCESS_NONE)
      return "its fixture has claims";
  SIM_EACH (node, scenario->fixture.nodes)
    if (node->drained || !node->plugin_healthy)
      return "its fixture sets a node's health";
  return NULL;
}
