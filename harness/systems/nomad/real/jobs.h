/* The steps about jobs. */
#pragma once

#include "systems/nomad/real/cluster.h"

gboolean nomad_real_run_job(NomadRealCluster *cluster, const SimStep *step, GError **error);
gboolean nomad_real_stop_job(NomadRealCluster *cluster, const SimStep *step, GError **error);
gboolean nomad_real_end_tasks(NomadRealCluster *cluster, const SimStep *step, GError **error);
