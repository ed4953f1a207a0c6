/* Setting up a node, and starting its kubelet. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

/* Refuses to go on as the machine's root, and shows kubelet the kernel settings that it insists on.
 * Call it once, before the others. */
gboolean kube_prepare_sandbox(GError **error);

/* Makes the node's folder, runtime and network, and chooses its binaries. */
gboolean kube_prepare_node(KubeNode *node, GError **error);

/* Starts it from `node->binary`, without waiting for it. */
gboolean kube_start_kubelet(KubeNode *node, GError **error);
