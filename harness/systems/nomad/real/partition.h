/* Cutting a client off: its connections to the server are closed, and new ones are too. */
#pragma once

#include "systems/nomad/real/cluster.h"

/* The client whose agent has made the connection that was accepted as `fd`, or NULL. */
NomadRealClient *nomad_real_find_caller(const NomadRealCluster *cluster, int fd);

/* The `partition` step, and its healing. */
gboolean nomad_real_partition_node(NomadRealCluster *cluster, const SimStep *step, GError **error);
