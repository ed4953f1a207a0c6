/* The steps about jobs. */
#pragma once

#include "real/cluster.h"

gboolean real_run_job(RealCluster *cluster, const SimStep *step, GError **error);
gboolean real_stop_job(RealCluster *cluster, const SimStep *step, GError **error);
gboolean real_crash_job(RealCluster *cluster, const SimStep *step, GError **error);
