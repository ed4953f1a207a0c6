/* The search on real code: one clean run, then each disturbance that it suggests. */
#pragma once

#include "explore/explore.h"

/* As sim_explore(), but every run is made as `task` says, in a sandbox, and none at random. */
SimExploration *sim_explore_real(const SimTask *task, const SimExploreOptions *options,
                                 GError **error);
