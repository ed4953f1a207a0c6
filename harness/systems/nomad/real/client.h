/* A node's life, and the steps about it. */
#pragma once

#include "systems/nomad/real/cluster.h"

/* Starts the agent on `client->binary`, without waiting for it. */
gboolean nomad_real_client_start(NomadRealClient *client, GError **error);

/* For restart, upgrade, power_off, power_on and reboot. */
gboolean nomad_real_cycle_node(NomadRealCluster *cluster, const SimStep *step, GError **error);

gboolean nomad_real_drain_node(NomadRealCluster *cluster, const SimStep *step, GError **error);

/* Runs the plugin's job for that node. */
gboolean nomad_real_client_run_plugin(NomadRealClient *client, GError **error);
gboolean nomad_real_change_plugin(NomadRealCluster *cluster, const SimStep *step, GError **error);
