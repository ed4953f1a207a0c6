#include "systems/kubernetes/real/node_status.h"

#include "systems/kubernetes/real/api.h"
#include "systems/kubernetes/real/jobs.h"

#define OUT_OF_SERVICE "node.kubernetes.io/out-of-service"

/* The controller manager's default for --node-monitor-grace-period, up to 1.31. */
#define SILENCE_LIMIT (40 * SIM_SECOND)

void kube_on_node_change(KubeCluster *cluster, JsonObject *before G_GNUC_UNUSED,
                         JsonObject *after G_GNUC_UNUSED) {
  cluster->last_progress = sim_now(cluster->sched);
  kube_review_jobs(cluster);
}

static JsonObject *part_of(const KubeCache *cache, const KubeNode *node, const char *part) {
  return sim_json_get_object(kube_cache_find(cache, node->node->name), part);
}

/* The item of the object's `list` whose `key` is `value`, or NULL. */
static JsonObject *find_item(JsonObject *object, const char *list, const char *key,
                             const char *value) {
  g_autoptr(GPtrArray) items = sim_json_list(object, list);
  for (guint i = 0; i < items->len; i++)
    if (sim_json_is(items->pdata[i], key, value))
      return items->pdata[i];
  return NULL;
}

gboolean kube_node_is_ready(const KubeNode *node) {
  JsonObject *status = part_of(node->cluster->node_objects, node, "status");
  return sim_json_is(find_item(status, "conditions", "type", "Ready"), "status", "True");
}

gboolean kube_node_is_out_of_service(const KubeNode *node) {
  JsonObject *spec = part_of(node->cluster->node_objects, node, "spec");
  return find_item(spec, "taints", "key", OUT_OF_SERVICE) != NULL;
}

gboolean kube_node_takes_pods(const KubeNode *node) {
  return kube_node_is_ready(node) && !kube_node_is_out_of_service(node) &&
         !sim_json_get_flag(part_of(node->cluster->node_objects, node, "spec"), "unschedulable");
}

gboolean kube_node_lists_plugin(const KubeNode *node) {
  JsonObject *spec = part_of(node->cluster->csi_nodes, node, "spec");
  return find_item(spec, "drivers", "name", SIM_PLUGIN_NAME) != NULL;
}

guint kube_node_count_volumes(const KubeNode *node, const char *list) {
  g_autoptr(GPtrArray) items =
      sim_json_list(part_of(node->cluster->node_objects, node, "status"), list);
  return items->len;
}

/* Takes `patch`. What follows must find the change in the cache. */
static gboolean patch_node(const KubeNode *node, const char *subresource, JsonObject *patch,
                           GError **error) {
  g_autoptr(JsonObject) taken = patch;
  g_autofree char *path = g_strjoin("/", KUBE_NODES, node->node->name, subresource, NULL);
  g_autoptr(JsonObject) answer = kube_api_ask(node->cluster, "PATCH", path, taken, error);
  if (answer != NULL)
    kube_cache_store(node->cluster->node_objects, answer);
  return answer != NULL;
}

static gboolean mark_now(const KubeNode *node, GError **error) {
  sim_world_note(node->cluster->world, node->node, NULL, "the node is marked as not ready");
  return patch_node(node, "status",
                    kube_json("{'status': {'conditions': [{'type': 'Ready', 'status': 'Unknown',"
                              " 'reason': 'NodeStatusUnknown'}]}}"),
                    error);
}

static void mark_later(gpointer data) {
  const KubeNode *node = data;
  GError *error = NULL;
  if (kube_node_is_ready(node) && !mark_now(node, &error))
    kube_abort(node->cluster, error);
}

gboolean kube_mark_silent_node(KubeNode *node, gboolean at_once, GError **error) {
  if (!at_once)
    sim_spawn_after(node->timers, SILENCE_LIMIT, mark_later, node, NULL);
  return !at_once || mark_now(node, error);
}

gboolean kube_drain_node(KubeCluster *cluster, const SimStep *step, GError **error) {
  const KubeNode *node = kube_node(cluster, step->select.node);
  gboolean drains = step->verb == SIM_VERB_DRAIN && step->enable;
  gboolean cordons = drains || (step->verb == SIM_VERB_ELIGIBLE && !step->enable);
  JsonObject *patch = kube_json("{'spec': {'unschedulable': %s}}", cordons ? "true" : "false");
  return patch_node(node, NULL, patch, error) && (!drains || kube_evict_pods(node, error));
}

gboolean kube_taint_node(KubeCluster *cluster, const SimStep *step, GError **error) {
  const char *taint =
      "{'key': '" OUT_OF_SERVICE "', 'value': 'nodeshutdown', 'effect': 'NoExecute'}";
  return patch_node(kube_node(cluster, step->select.node), NULL,
                    kube_json("{'spec': {'taints': [%s]}}", step->enable ? taint : ""), error);
}
