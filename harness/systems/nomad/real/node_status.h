/* Waits for the server's record of a node to catch up with a step. */
#pragma once

#include "systems/nomad/real/cluster.h"

/* For a new cluster. Fails unless the agent joins and the plugin is reported healthy. */
gboolean nomad_real_await_first_boot(NomadRealClient *client, GError **error);

/* An engine's `finish`, for any step. */
gboolean nomad_real_await_node_status(NomadRealCluster *cluster, const SimStep *step,
                                      GError **error);
