/* The jobs that run the plugin: on each node one for each part that it has. */
#pragma once

#include "systems/nomad/real/cluster.h"

gboolean nomad_real_run_plugin_jobs(NomadRealClient *client, GError **error);

/* The `plugin` step. */
gboolean nomad_real_change_plugin(NomadRealCluster *cluster, const SimStep *step, GError **error);

/* Notes which of the node's plugin allocations the server has given up, so that their health no
 * longer counts. */
gboolean nomad_real_note_lost_plugin(NomadRealClient *client, GError **error);
