/* A node's life, and the steps about it. */
#pragma once

#include "systems/nomad/real/cluster.h"

/* Starts the agent on `client->binary`, without waiting for it. */
gboolean nomad_real_client_start(NomadRealClient *client, GError **error);

/* For restart, upgrade, power_off, power_on and reboot. */
gboolean nomad_real_cycle_node(NomadRealCluster *cluster, const SimStep *step, GError **error);

gboolean nomad_real_drain_node(NomadRealCluster *cluster, const SimStep *step, GError **error);

gboolean nomad_real_mark_node(NomadRealCluster *cluster, const SimStep *step, GError **error);

/* Notes how far the server's record of the node has come, so that a later boot can be told. */
gboolean nomad_real_client_note_index(NomadRealClient *client, GError **error);
