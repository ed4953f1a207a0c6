#include "systems/kubernetes/real/jobs.h"

#include "base/error.h"
#include "systems/kubernetes/real/node_status.h"
#include "systems/kubernetes/real/pods.h"

enum {
  MAX_COUNT = 100, /* A kubelet admits 110 pods. */
};

static gboolean mounts_alike(const SimMountSpec *a, const SimMountSpec *b) {
  return a->volume == b->volume && g_str_equal(a->source, b->source) &&
         a->read_only == b->read_only && g_strcmp0(a->sub_path, b->sub_path) == 0;
}

/* Whether the job, as it is now, would have made the same pod. */
static gboolean is_up_to_date(const SimAlloc *alloc, const SimRunSpec *run) {
  const SimRunSpec *own = alloc->run;
  if (run == NULL || alloc->index >= run->count || own->mounts.len != run->mounts.len ||
      own->node != run->node || own->prefer != run->prefer || own->stop_delay != run->stop_delay ||
      own->batch != run->batch)
    return FALSE;
  for (guint i = 0; i < run->mounts.len; i++)
    if (!mounts_alike(&own->mounts.items[i], &run->mounts.items[i]))
      return FALSE;
  return TRUE;
}

/* The out-of-service taint evicts a node's pods, and if it is not ready they go without its word.
 */
static gboolean delete_if_unwanted(KubeCluster *cluster, KubePod *pod, GError **error) {
  const SimAlloc *alloc = pod->alloc;
  const KubeNode *node = kube_node(cluster, alloc->node->spec);
  if (kube_node_is_out_of_service(node))
    return kube_delete_pod(cluster, pod, !kube_node_is_ready(node), error);
  return is_up_to_date(alloc, cluster->runs[alloc->job->spec->index]) ||
         kube_delete_pod(cluster, pod, FALSE, error);
}

static guint count_pods(const KubeNode *node, const SimJobSpec *job) {
  guint n = 0;
  SIM_EACH_LINK (SimAlloc, alloc, node->node->allocs)
    n += alloc->job->spec->index == job->index && sim_alloc_is_active(alloc);
  return n;
}

/* Of the nodes that can have it, the preferred, or else the first with the fewest of its pods. */
static KubeNode *choose_node(const KubeCluster *cluster, const SimRunSpec *run) {
  KubeNode *best = NULL;
  SIM_EACH (node, cluster->nodes) {
    if (!kube_node_takes_pods(node) || (run->node != NULL && run->node != node->node->spec))
      continue;
    if (node->node->spec == run->prefer)
      return node;
    if (best == NULL || count_pods(node, run->job) < count_pods(best, run->job))
      best = node;
  }
  return best;
}

static gboolean has_volumes(const SimWorld *world, const SimRunSpec *run, guint index) {
  SIM_EACH (mount, run->mounts)
    if (sim_world_volume_for(world, run->job, mount, index) == NULL)
      return FALSE;
  return TRUE;
}

static gboolean fill_places(KubeCluster *cluster, const SimJob *job, GError **error) {
  const SimRunSpec *run = cluster->runs[job->spec->index];
  for (guint index = 0; run != NULL && index < run->count; index++) {
    const KubePod *pod =
        kube_pod_of(cluster, index < job->places->len ? job->places->pdata[index] : NULL);
    KubeNode *node = (pod == NULL || pod->gone) && has_volumes(cluster->world, run, index)
                         ? choose_node(cluster, run)
                         : NULL;
    if (node != NULL && !kube_create_pod(node, run, index, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean reconcile(KubeCluster *cluster, GError **error) {
  for (guint i = 0; i < cluster->pods->len; i++)
    if (!delete_if_unwanted(cluster, cluster->pods->pdata[i], error))
      return FALSE;
  SIM_EACH (job, cluster->world->jobs)
    if (!fill_places(cluster, job, error))
      return FALSE;
  return TRUE;
}

/* Deletes the pods of `doomed`, which may be NULL, and then sees to all jobs. */
static gboolean change_pods(KubeCluster *cluster, const GPtrArray *doomed, gboolean force,
                            GError **error) {
  if (sim_mutex_lock(cluster->sched, &cluster->changing_pods, SIM_FOREVER) != SIM_WOKEN)
    return kube_cancelled(error);
  cluster->pods_need_care = FALSE;
  gboolean ok = TRUE;
  for (guint i = 0; ok && doomed != NULL && i < doomed->len; i++)
    ok = kube_delete_pod(cluster, kube_pod_of(cluster, doomed->pdata[i]), force, error);
  ok = ok && reconcile(cluster, error);
  sim_mutex_unlock(&cluster->changing_pods);
  return ok;
}

static void control_jobs(gpointer data) {
  KubeCluster *cluster = data;
  while (cluster->pods_need_care ||
         sim_cond_wait(cluster->sched, &cluster->pods_changed, SIM_FOREVER) == SIM_WOKEN) {
    GError *error = NULL;
    if (!change_pods(cluster, NULL, FALSE, &error)) {
      kube_abort(cluster, error);
      return;
    }
  }
}

void kube_start_job_controller(KubeCluster *cluster) {
  sim_spawn(cluster->background, control_jobs, cluster, NULL);
}

void kube_review_jobs(KubeCluster *cluster) {
  cluster->pods_need_care = TRUE;
  sim_cond_signal(&cluster->pods_changed);
}

gboolean kube_run_job(KubeCluster *cluster, const SimStep *step, GError **error) {
  if (step->run->count > MAX_COUNT)
    return sim_fail(error, SIM_ERROR_UNSUPPORTED, "a job on Kubernetes has a count of at most %d",
                    MAX_COUNT);
  cluster->runs[step->run->job->index] = step->run;
  return change_pods(cluster, NULL, FALSE, error);
}

gboolean kube_stop_job(KubeCluster *cluster, const SimStep *step, GError **error) {
  const SimJobRef *ref = &step->select.job;
  if (!sim_job_ref_is_whole(ref)) {
    g_autoptr(GPtrArray) chosen = sim_world_select_active(cluster->world, ref);
    return change_pods(cluster, chosen, step->force, error);
  }

  cluster->runs[ref->spec->index] = NULL;
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  SIM_EACH_LINK (SimAlloc, alloc, cluster->world->allocs)
    if (sim_job_ref_covers(ref, alloc))
      g_ptr_array_add(all, alloc);
  return change_pods(cluster, all, step->force, error);
}

gboolean kube_evict_pods(const KubeNode *node, GError **error) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  SIM_EACH_LINK (SimAlloc, alloc, node->node->allocs)
    g_ptr_array_add(all, alloc);
  return change_pods(node->cluster, all, FALSE, error);
}

gboolean kube_end_tasks(KubeCluster *cluster, const SimStep *step, GError **error) {
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(cluster->world, &step->select.job);
  gboolean ended = FALSE;
  for (guint i = 0; i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    KubeContainer *container =
        kube_runtime_find_running(kube_node(cluster, alloc->node->spec)->runtime, alloc);
    if (container != NULL) {
      kube_container_exit(container, step->verb == SIM_VERB_EXIT ? EXIT_SUCCESS : EXIT_FAILURE);
      ended = TRUE;
    }
  }
  return ended || sim_fail(error, SIM_ERROR_REFUSED, "job %s has no running task",
                           step->select.job.spec->name);
}
