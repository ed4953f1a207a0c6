/* The server's life, and the steps about it. */
#pragma once

#include "systems/nomad/real/cluster.h"

/* Starts it, and waits until it leads and can admit clients. */
gboolean nomad_real_server_start(NomadRealCluster *cluster, GError **error);

gboolean nomad_real_fail_over(NomadRealCluster *cluster, const SimStep *step, GError **error);
gboolean nomad_real_collect_garbage(NomadRealCluster *cluster, const SimStep *step, GError **error);

/* Waits until the client and the leader can call each other. */
gboolean nomad_real_await_reconnection(NomadRealClient *client, GError **error);
