#include "systems/kubernetes/real/cluster.h"

#include "base/error.h"
#include "process/load_deadline.h"
#include "systems/kubernetes/real/attacher.h"

#define POLL_INTERVAL (50 * SIM_MILLISECOND)

KubeCluster *kube_cluster_new(const SimSetup *setup) {
  SimWorld *world = setup->world;
  KubeCluster *cluster = g_new(KubeCluster, 1);
  *cluster = (KubeCluster){
      .setup = setup,
      .world = world,
      .sched = world->sched,
      .background = sim_scope_new(world->sched),
      .nodes = {sim_arena_array(world->arena, KubeNode, world->nodes.len), world->nodes.len},
      .runs = sim_arena_array(world->arena, const SimRunSpec *, world->jobs.len),
      .pods = g_ptr_array_new(),
  };
  SIM_EACH (node, world->nodes)
    *kube_node(cluster, node->spec) = (KubeNode){
        .cluster = cluster,
        .node = node,
        .dir = sim_arena_printf(world->arena, KUBE_DIR "/%u", node->spec->index),
        .timers = sim_scope_new(world->sched),
        .plugin_wanted = TRUE,
    };
  return cluster;
}

static void clear_node(KubeNode *node) {
  sim_scope_free(node->timers);
  kube_agent_free(node->kubelet);
  grpc_server_free(node->registrar);
  csi_server_free(node->plugin);
  grpc_server_free(node->runtime_server);
  kube_runtime_free(node->runtime);
  sim_tcp_relay_free(node->network);
}

void kube_cluster_free(KubeCluster *cluster) {
  sim_scope_free(cluster->background);
  SIM_EACH (node, cluster->nodes)
    clear_node(node);
  kube_agent_free(cluster->controller_manager);
  kube_agent_free(cluster->api_server);
  kube_agent_free(cluster->etcd);
  kube_attacher_free(cluster->attacher);
  kube_cache_free(cluster->pod_objects);
  kube_cache_free(cluster->attachments);
  kube_cache_free(cluster->node_objects);
  kube_cache_free(cluster->csi_nodes);
  sim_http_free(cluster->http);
  g_ptr_array_unref(cluster->pods);
  g_free(cluster);
}

const SimBinary *kube_find_binary(const KubeCluster *cluster, const SimVersion *version,
                                  GError **error) {
  SIM_EACH (binary, cluster->setup->binaries)
    if (!sim_version_is_set(version) || sim_version_compare(&binary->version, version) == 0)
      return binary;
  sim_fail(error, SIM_ERROR_UNSUPPORTED, "needs Kubernetes %s too; give it with --old-kubernetes",
           version->text);
  return NULL;
}

gboolean kube_cancelled(GError **error) {
  return sim_fail(error, SIM_ERROR_CANCELLED, "cancelled");
}

void kube_abort(const KubeCluster *cluster, GError *error) {
  if (sim_cancelled(cluster->sched))
    g_error_free(error);
  else
    sim_sched_abort(cluster->sched, error);
}

gboolean kube_await(const KubeCluster *cluster, const KubeGoal *goal, GError **error) {
  SimLoadDeadline deadline = sim_load_deadline(cluster->sched, goal->patience);
  while (!goal->is_reached(goal->data)) {
    if (!sim_sleep(cluster->sched, POLL_INTERVAL))
      return kube_cancelled(error);
    if (sim_load_deadline_has_passed(&deadline))
      return sim_program_fail(goal->agent->program, error, goal->problem);
  }
  return TRUE;
}
