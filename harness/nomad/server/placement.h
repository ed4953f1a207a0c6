/* Which node gets an allocation. */
#pragma once

#include "nomad/server/state.h"

/* Returns a node for place `index` of the job, or NULL with the reason in `out_why`.
 *
 * `load` has the number of the job's allocations on each node. `avoid` is where the place last
 * failed, or NULL. */
NomadNode *nomad_placement_choose(const NomadJob *job, guint index, const guint *load,
                                  const NomadNode *avoid, const char **out_why);
