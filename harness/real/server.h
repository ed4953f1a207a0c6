/* The server's life, and the steps about it. */
#pragma once

#include "real/cluster.h"

/* Starts it, and waits until it leads and can admit clients. */
gboolean real_server_start(RealCluster *cluster, GError **error);

gboolean real_fail_over(RealCluster *cluster, const SimStep *step, GError **error);
gboolean real_collect_garbage(RealCluster *cluster, const SimStep *step, GError **error);
