/* Trying a draft as the file that it would become. */
#pragma once

#include "explore/counted_violations.h"

/* A finding forces its order if it shows, in the same step, on this many schedules. */
#define SIM_REPRODUCE_SEEDS 24

/* Whether the draft, written out and loaded again, shows the group's rule and call with no step
 * failing: on its own seed if it has one, and otherwise on SIM_REPRODUCE_SEEDS. It first rescripts
 * the steps that now fail: a request is marked as refused, or no longer, and any other step goes.
 */
gboolean sim_reproduce(const SimSearchContext *context, SimDraft *draft, const SimGroup *group);
