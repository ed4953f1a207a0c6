/* The pods of the scenario's jobs, as the world's allocations.
 *
 * A pod is running when both the API and the runtime say so. Once deleted it is stopping, until its
 * container has exited on a node that can report that. It claims its volumes until it has left the
 * API, so one that stays Terminating for good breaks the rules about leaks. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

/* The caller of these two holds `changing_pods`. */
gboolean kube_create_pod(KubeNode *node, const SimRunSpec *run, guint index, GError **error);
gboolean kube_delete_pod(KubeCluster *cluster, KubePod *pod, gboolean force, GError **error);

/* Returns NULL if `alloc` is. */
KubePod *kube_pod_of(const KubeCluster *cluster, const SimAlloc *alloc);

/* A KubeChangeFunc. */
void kube_on_pod_change(KubeCluster *cluster, JsonObject *before, JsonObject *after);

/* The KubeRuntimeHooks, whose data is the cluster. */
SimAlloc *kube_find_alloc(const char *uid, gpointer data);
void kube_on_task(SimAlloc *alloc, gpointer data);

/* For a CsiEndpoint, whose data is the KubeNode. */
void kube_before_call(const SimRequest *request, gpointer data);
