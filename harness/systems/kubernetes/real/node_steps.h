/* A node's life, and the steps about it. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

/* Starts its plugin, if that is wanted, and its kubelet, without waiting for them. */
gboolean kube_boot_node(KubeNode *node, GError **error);

/* For restart, upgrade, power_off, power_on and reboot. */
gboolean kube_cycle_node(KubeCluster *cluster, const SimStep *step, GError **error);

/* Cuts kubelet off from the API server, or ends that. */
gboolean kube_partition_node(KubeCluster *cluster, const SimStep *step, GError **error);

/* Waits until the node is ready and has its plugin, as far as the steps so far allow. */
gboolean kube_await_node(KubeNode *node, GError **error);

/* Waits for what the step's `until` says, if it is about a node. */
gboolean kube_finish_node_step(KubeCluster *cluster, const SimStep *step, GError **error);
