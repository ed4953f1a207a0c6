/* The jobs that run the plugin: on each node one for each part that it has. */
#pragma once

#include "systems/nomad/real/cluster.h"

gboolean nomad_real_run_plugin_jobs(NomadRealClient *client, GError **error);

/* The `plugin` step. */
gboolean nomad_real_change_plugin(NomadRealCluster *cluster, const SimStep *step, GError **error);

/* The server is about to replace the node's plugin allocations, so their health no longer counts.
 */
void nomad_real_expect_new_plugin(NomadRealClient *client);
