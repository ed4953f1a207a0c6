/* etcd, the API server and the controller manager. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

#define KUBE_ADMIN_CONFIG KUBE_DIR "/kubeconfig"

/* Returns when the API server is ready, and the controller manager has been started. */
gboolean kube_start_control_plane(KubeCluster *cluster, GError **error);

/* For failover. */
gboolean kube_restart_controller_manager(KubeCluster *cluster, const SimStep *step, GError **error);

/* Writes a kubeconfig that leads to `port`. */
gboolean kube_write_kubeconfig(const char *path, guint port, GError **error);
