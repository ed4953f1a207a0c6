/* The surroundings in which a seed has a cluster run. The model and binaries get the same. */
#pragma once

#include "plugin/plugin.h"

/* All zero, as on seed 0 and half of the others, is an idle machine with an instant plugin. */
typedef struct {
  SimDuration plugin_latency; /* A call takes up to this long. */
  SimDuration report_delay;   /* A report of allocations' status is up to this late. */
} NomadConditions;

/* To agree between engines, this must be the first choice that a run makes. */
NomadConditions nomad_conditions_choose(SimSched *sched);

/* Slows the plugin down, and says in the timeline what is unusual. Delaying reports is left to the
 * engine. */
void nomad_conditions_apply(const NomadConditions *conditions, SimWorld *world, SimPlugin *plugin);
