/* The objects that stand for the plugin and the volumes. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

/* Makes the CSIDriver, the namespaces, and for each volume a PersistentVolume and its claim. */
gboolean kube_declare_volumes(KubeCluster *cluster, GError **error);

/* Waits until the controller manager has bound those claims. */
gboolean kube_await_claims(KubeCluster *cluster, GError **error);

/* The volume whose PersistentVolume has that name, or NULL. */
const SimVolume *kube_find_volume(const KubeCluster *cluster, const char *name);
