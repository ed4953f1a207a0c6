#pragma once

#include "systems/kubernetes/real/cluster.h"

/* As for SimEngine. */
gboolean kube_settle(KubeCluster *cluster, const gboolean *enough, GError **error);
