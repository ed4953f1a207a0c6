#include "systems/nomad/conditions.h"

/* Both are of the order of the 250 ms in which a report reaches the server's state, so that a call
 * and a report can come in either order. */
#define SLOW_PLUGIN (400 * SIM_MILLISECOND)
#define LATE_REPORTS (300 * SIM_MILLISECOND)

NomadConditions nomad_conditions_choose(SimSched *sched) {
  static const NomadConditions choices[] = {
      {0},
      {0},
      {0},
      {.plugin_latency = SLOW_PLUGIN},
      {.plugin_latency = SLOW_PLUGIN},
      {.report_delay = LATE_REPORTS},
  };
  return choices[sim_choose(sched, G_N_ELEMENTS(choices))];
}

static void note(SimWorld *world, const char *what, SimDuration duration) {
  if (duration == 0)
    return;
  g_autofree char *text = sim_duration_format(duration);
  sim_world_note(world, NULL, NULL, "in this schedule %s takes up to %s", what, text);
}

void nomad_conditions_apply(const NomadConditions *conditions, SimWorld *world, SimPlugin *plugin) {
  sim_plugin_slow_down(plugin, conditions->plugin_latency);
  note(world, "a call to the plugin", conditions->plugin_latency);
  note(world, "a client's status report", conditions->report_delay);
}
