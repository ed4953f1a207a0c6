/* The operator's volume commands. */
#pragma once

#include "systems/nomad/real/cluster.h"

/* Makes the scenario's namespaces, and registers its initial volumes. */
gboolean nomad_real_declare_volumes(NomadRealCluster *cluster, GError **error);

/* For register, create, update and expand. */
gboolean nomad_real_submit_volume(NomadRealCluster *cluster, const SimStep *step, GError **error);

gboolean nomad_real_detach_volume(NomadRealCluster *cluster, const SimStep *step, GError **error);
gboolean nomad_real_deregister_volume(NomadRealCluster *cluster, const SimStep *step,
                                      GError **error);
gboolean nomad_real_delete_volume(NomadRealCluster *cluster, const SimStep *step, GError **error);
