/* The operator's volume commands. */
#pragma once

#include "real/cluster.h"

/* Makes the scenario's namespaces, and registers its initial volumes. */
gboolean real_declare_volumes(RealCluster *cluster, GError **error);

/* For register, create, update and expand. */
gboolean real_submit_volume(RealCluster *cluster, const SimStep *step, GError **error);

gboolean real_detach_volume(RealCluster *cluster, const SimStep *step, GError **error);
gboolean real_deregister_volume(RealCluster *cluster, const SimStep *step, GError **error);
gboolean real_delete_volume(RealCluster *cluster, const SimStep *step, GError **error);
