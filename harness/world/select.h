/* Whether a scenario's selector picks a call. */
#pragma once

#include "world/world.h"

/* A call whose target names an allocation belongs to that allocation's job. Any other belongs to
 * each job that uses its volume on its node. */
gboolean sim_selector_picks(const SimWorld *world, const SimSelector *selector,
                            const SimCallInfo *call);
