#include "systems/kubernetes/real/convergence.h"

#include "systems/kubernetes/real/attacher.h"
#include "systems/kubernetes/real/node_status.h"
#include "systems/kubernetes/real/pods.h"
#include "world/path.h"
#include "world/volume.h"

/* A back-off that has grown longer than this is a timer, which a step does not wait for. */
#define LONGEST_RECHECK (8 * SIM_SECOND)

static gboolean pod_has_converged(const KubeNode *node, const KubePod *pod) {
  const KubeContainer *container = kube_runtime_find_running(node->runtime, pod->alloc);
  if (pod->terminating)
    return container != NULL ? container->exit_due > sim_now(node->cluster->sched) : pod->gone;
  return !sim_alloc_is_live(pod->alloc) ||
         (pod->alloc->state == SIM_JOB_RUNNING && pod->published_in == node->n_starts);
}

/* Adds the storage that the node's pods use to `needed`. */
static gboolean pods_have_converged(const KubeNode *node, GHashTable *needed) {
  SIM_EACH_LINK (SimAlloc, alloc, node->node->allocs) {
    if (!pod_has_converged(node, kube_pod_of(node->cluster, alloc)))
      return FALSE;
    SIM_EACH (use, alloc->uses)
      if (alloc->task_running)
        g_hash_table_add(needed, use->volume->actual);
  }
  return TRUE;
}

static gboolean mounts_have_converged(const KubeNode *node, GHashTable *needed) {
  g_autoptr(GPtrArray) mounts = sim_node_mounts_under(node->node, "");
  for (guint i = 0; i < mounts->len; i++) {
    const SimMount *mount = mounts->pdata[i];
    const SimAlloc *owner = sim_path_alloc(node->cluster->world, mount->path);
    if (owner != NULL ? !owner->task_running : !g_hash_table_contains(needed, mount->backing))
      return FALSE;
  }
  return TRUE;
}

static gboolean has_open_call(const KubeNode *node) {
  SIM_EACH_LINK (SimBacking, backing, node->cluster->world->backings) {
    const SimVolumeOnNode *on_node = sim_backing_find_on_node(backing, node->node);
    if (on_node != NULL && on_node->calls.length > 0)
      return TRUE;
  }
  return FALSE;
}

/* How many attachments the node has, or -1 if one of them is on its way in or out. */
static int count_attachments(const KubeNode *node) {
  g_autoptr(GList) attachments = kube_cache_list(node->cluster->attachments);
  int n = 0;
  for (const GList *link = attachments; link != NULL; link = link->next) {
    if (!sim_json_is(sim_json_get_object(link->data, "spec"), "nodeName", node->node->name))
      continue;
    if (!kube_is_attached(link->data) || kube_is_being_deleted(link->data))
      return -1;
    n++;
  }
  return n;
}

/* Only the controller manager can still do something about a node that is away. */
static gboolean absent_node_has_converged(const KubeNode *node) {
  int n = count_attachments(node);
  return n == 0 || (n > 0 && !kube_node_is_out_of_service(node));
}

static gboolean node_has_converged(const KubeNode *node) {
  if (!kube_node_is_reachable(node))
    return absent_node_has_converged(node);
  g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
  if (!pods_have_converged(node, needed) || !mounts_have_converged(node, needed) ||
      has_open_call(node) || !kube_node_is_ready(node) ||
      kube_node_lists_plugin(node) != node->plugin_wanted)
    return FALSE;
  guint n = node->cluster->world->plugin.attach ? g_hash_table_size(needed) : 0;
  return count_attachments(node) == (int)n && kube_node_count_volumes(node, "volumesInUse") == n &&
         kube_node_count_volumes(node, "volumesAttached") == n;
}

gboolean kube_has_converged(const KubeCluster *cluster) {
  SIM_EACH (node, cluster->nodes)
    if (!node_has_converged(node))
      return FALSE;
  return TRUE;
}

gboolean kube_expects_recheck(const KubeCluster *cluster) {
  SimTime now = sim_now(cluster->sched);
  SIM_EACH (node, cluster->nodes) {
    SimTime due = node->kubelet->recheck_due;
    if (kube_node_is_reachable(node) && due > now && due - now <= LONGEST_RECHECK &&
        count_attachments(node) > 0 && !node_has_converged(node))
      return TRUE;
  }
  return FALSE;
}
