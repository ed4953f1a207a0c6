/* The plugin on a node, and the registrar that tells kubelet of it. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

/* Each does nothing if that is so already. */
gboolean kube_start_plugin(KubeNode *node, GError **error);
void kube_stop_plugin(KubeNode *node);

/* For the plugin step. */
gboolean kube_change_plugin(KubeCluster *cluster, const SimStep *step, GError **error);
