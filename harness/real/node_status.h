/* Waits for the server's record of a node to catch up with a step. */
#pragma once

#include "real/cluster.h"

/* For a new cluster. Fails unless the agent joins and the plugin is reported healthy. */
gboolean real_await_first_boot(RealClient *client, GError **error);

/* An engine's `finish`, for any step. */
gboolean real_await_node_status(RealCluster *cluster, const SimStep *step, GError **error);
