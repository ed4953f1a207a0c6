/* In place of the workload controllers and the scheduler, which touch no volume: keeps a pod in
 * each place of each job. As in a StatefulSet, a pod is replaced once it has left the API. */
#pragma once

#include "systems/kubernetes/real/cluster.h"

void kube_start_job_controller(KubeCluster *cluster);

/* Has it look at every job again soon. */
void kube_review_jobs(KubeCluster *cluster);

gboolean kube_run_job(KubeCluster *cluster, const SimStep *step, GError **error);
gboolean kube_stop_job(KubeCluster *cluster, const SimStep *step, GError **error);

/* For crash and exit. */
gboolean kube_end_tasks(KubeCluster *cluster, const SimStep *step, GError **error);

/* Deletes the pods on the node. */
gboolean kube_evict_pods(const KubeNode *node, GError **error);
