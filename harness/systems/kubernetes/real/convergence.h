/* Whether the cluster is as its pods ask. Nothing here judges it: the rules do that. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

/* On every node that can be reached: each pod runs and has been published by this kubelet, and just
 * the pods' volumes are attached, in use and mounted, with no call under way. A container that is
 * sitting out its `stop_delay` counts as running. */
gboolean kube_has_converged(const KubeCluster *cluster);

/* Whether a kubelet is backing off from an attachment that is there by now. */
gboolean kube_expects_recheck(const KubeCluster *cluster);
