#include "systems/kubernetes/real/registrar.h"

#include <errno.h>

#include "base/error.h"
#include "systems/kubernetes/real/pods.h"
#include "systems/kubernetes/runtime/service.h"

static char *plugin_socket(const KubeNode *node) {
  return g_build_filename(node->dir, "csi.sock", NULL);
}

static void get_info(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  g_autofree char *socket = plugin_socket(data);
  Cri__PluginInfo reply = CRI__PLUGIN_INFO__INIT;
  reply.type = (char *)"CSIPlugin";
  reply.name = (char *)SIM_PLUGIN_NAME;
  reply.endpoint = socket;
  reply.supported_versions = (char *[]){(char *)"1.0.0"};
  reply.n_supported_versions = 1;
  grpc_call_send(call, &reply.base);
}

static void take_status(GrpcCall *call, gconstpointer message, gpointer data) {
  const Cri__RegistrationStatus *in = message;
  KubeNode *node = data;
  node->registered = in->registered;
  if (!in->registered) {
    g_autofree char *reason = g_utf8_make_valid(in->error, -1);
    sim_world_note(node->cluster->world, node->node, NULL, "kubelet refuses the plugin: %s",
                   reason);
  }
  kube_send_empty(call);
}

static const GrpcMethod methods[] = {
    {"/pluginregistration.Registration/GetInfo", &cri__empty__descriptor, get_info},
    {"/pluginregistration.Registration/NotifyRegistrationStatus",
     &cri__registration_status__descriptor, take_status},
    {0},
};

gboolean kube_start_plugin(KubeNode *node, GError **error) {
  static const GrpcMethod *const tables[] = {methods, NULL};
  KubeCluster *cluster = node->cluster;
  if (node->plugin != NULL)
    return TRUE;

  g_autofree char *socket = plugin_socket(node);
  CsiEndpoint endpoint = {cluster->world, cluster->setup->plugin, node->node,
                          .before_call = kube_before_call, .data = node};
  node->plugin = csi_server_new(&endpoint, socket, error);
  if (node->plugin == NULL)
    return FALSE;
  sim_plugin_start(cluster->setup->plugin, node->node, node->root);

  g_autofree char *registry = g_build_filename(node->root, "plugins_registry", NULL);
  g_autofree char *entry = g_build_filename(registry, SIM_PLUGIN_NAME ".sock", NULL);
  if (g_mkdir_with_parents(registry, 0750) != 0)
    return sim_fail_errno(error, errno, "cannot make %s", registry);
  node->registrar = grpc_server_new(cluster->sched, entry, (GrpcService){tables, node}, error);
  return node->registrar != NULL;
}

void kube_stop_plugin(KubeNode *node) {
  g_clear_pointer(&node->registrar, grpc_server_free);
  g_clear_pointer(&node->plugin, csi_server_free);
  sim_plugin_stop(node->cluster->setup->plugin, node->node);
  node->registered = FALSE;
}

gboolean kube_change_plugin(KubeCluster *cluster, const SimStep *step, GError **error) {
  KubeNode *node = kube_node(cluster, step->select.node);
  node->plugin_wanted = step->action != SIM_PLUGIN_STOP;
  if (step->action != SIM_PLUGIN_START && node->plugin != NULL) {
    kube_stop_plugin(node);
    if (step->mounts_die)
      sim_node_kill_mounts(node->node);
  }
  return !node->plugin_wanted || !node->node->up || kube_start_plugin(node, error);
}
