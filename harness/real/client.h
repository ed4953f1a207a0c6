/* A node's life, and the steps about it. */
#pragma once

#include "real/cluster.h"

/* Starts the agent on `client->binary`, without waiting for it. */
gboolean real_client_start(RealClient *client, GError **error);

/* For restart, upgrade, power_off, power_on and reboot. */
gboolean real_cycle_node(RealCluster *cluster, const SimStep *step, GError **error);

gboolean real_drain_node(RealCluster *cluster, const SimStep *step, GError **error);

/* Runs the plugin's job for that node. */
gboolean real_client_run_plugin(RealClient *client, GError **error);
gboolean real_change_plugin(RealCluster *cluster, const SimStep *step, GError **error);
