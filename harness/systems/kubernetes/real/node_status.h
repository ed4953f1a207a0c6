/* What the API says of a node, and the steps that change only that. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

/* A KubeChangeFunc. */
void kube_on_node_change(KubeCluster *cluster, JsonObject *before, JsonObject *after);

gboolean kube_node_is_ready(const KubeNode *node);
gboolean kube_node_is_out_of_service(const KubeNode *node);
gboolean kube_node_takes_pods(const KubeNode *node);

/* Whether its CSINode lists the plugin. */
gboolean kube_node_lists_plugin(const KubeNode *node);

/* How many volumes its status has under "volumesInUse" or "volumesAttached". */
guint kube_node_count_volumes(const KubeNode *node, const char *list);

/* In place of the node lifecycle controller: sets the Ready condition of a silent node to Unknown,
 * now or when that controller would have. */
gboolean kube_mark_silent_node(KubeNode *node, gboolean at_once, GError **error);

/* For drain, and for eligible, which only cordons. */
gboolean kube_drain_node(KubeCluster *cluster, const SimStep *step, GError **error);
gboolean kube_taint_node(KubeCluster *cluster, const SimStep *step, GError **error);
