/* Brings the world up to date with the server's allocations and claims. */
#pragma once

#include "systems/nomad/real/api.h"

/* Returns the server's list of allocations. */
JsonNode *nomad_real_observe_allocs(NomadRealCluster *cluster, GError **error);

gboolean nomad_real_observe_volumes(NomadRealCluster *cluster, GError **error);

/* Returns the world's allocation with that ID, asking the server first if it has none. NULL if the
 * allocation is not of the scenario's jobs. A failure aborts the run. `data` is the cluster. */
SimAlloc *nomad_real_learn_of_alloc(const char *id, gpointer data);

/* The state of an entry in that list. */
SimJobState nomad_real_alloc_state(JsonObject *stub);
