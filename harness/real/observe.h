/* Brings the world up to date with the server's allocations and claims. */
#pragma once

#include "real/api.h"

/* Returns the server's list of allocations. */
JsonNode *real_observe_allocs(RealCluster *cluster, GError **error);

gboolean real_observe_volumes(RealCluster *cluster, GError **error);

/* Returns the world's allocation with that ID, asking the server first if it has none. NULL if the
 * allocation is not of the scenario's jobs. A failure aborts the run. `data` is the cluster. */
SimAlloc *real_learn_of_alloc(const char *id, gpointer data);

/* The state of an entry in that list. */
SimJobState real_alloc_state(JsonObject *stub);
