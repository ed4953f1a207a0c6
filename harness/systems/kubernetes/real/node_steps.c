#include "systems/kubernetes/real/node_steps.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "disk/syscall.h"
#include "systems/kubernetes/real/kubelet.h"
#include "systems/kubernetes/real/node_status.h"
#include "systems/kubernetes/real/registrar.h"
#include "systems/kubernetes/real/sub_paths.h"

#define PATIENCE (60 * SIM_SECOND)

gboolean kube_boot_node(KubeNode *node, GError **error) {
  return (!node->plugin_wanted || kube_start_plugin(node, error)) &&
         kube_start_kubelet(node, error);
}

/* Kubelet syncs few of its files, but a real disk has written them back within seconds. */
static void write_back(const KubeNode *node, const char *path) {
  SimPeek found;
  if (sim_node_mount_at(node->node, path) != NULL ||
      sim_root_peek(node->node->root, path, &found) != 0)
    return;
  g_autofree char *whole = g_build_filename(node->root, path, NULL);
  if (found.type == SIM_FILE_REGULAR) {
    g_auto(SimFd) file = open(whole, O_RDONLY | O_CLOEXEC);
    fsync(file);
  }
  g_autoptr(GDir) dir = found.type == SIM_FILE_DIRECTORY ? g_dir_open(whole, 0, NULL) : NULL;
  const char *name = NULL;
  while (dir != NULL && (name = g_dir_read_name(dir)) != NULL) {
    g_autofree char *child = g_build_filename(path, name, NULL);
    write_back(node, child);
  }
}

static void power_off(KubeNode *node) {
  sim_program_kill_and_reap(node->kubelet->program);
  kube_record_sub_paths(node);
  kube_stop_plugin(node);
  write_back(node, "");
  sim_node_power_off(node->node);
  kube_runtime_lose_power(node->runtime);
}

static gboolean power_on(KubeNode *node, GError **error) {
  if (!node->node->partitioned)
    sim_scope_cancel(node->timers);
  sim_node_power_on(node->node);
  return kube_boot_node(node, error);
}

/* Asked to stop, kubelet does nothing about its volumes and exits at once, so it is just killed. */
gboolean kube_cycle_node(KubeCluster *cluster, const SimStep *step, GError **error) {
  KubeNode *node = kube_node(cluster, step->select.node);
  if (node->node->up == (step->verb == SIM_VERB_POWER_ON))
    return sim_fail(error, SIM_ERROR_REFUSED, "node %s is powered %s", node->node->name,
                    node->node->up ? "on" : "off");

  if (step->verb == SIM_VERB_UPGRADE) {
    const SimBinary *binary = kube_find_binary(cluster, &step->to, error);
    if (binary == NULL)
      return FALSE;
    node->binary = binary;
  }

  switch (step->verb) {
  case SIM_VERB_POWER_OFF:
    power_off(node);
    return kube_mark_silent_node(node, step->until != SIM_UNTIL_OFF, error);
  case SIM_VERB_POWER_ON:
    return power_on(node, error);
  case SIM_VERB_REBOOT:
    power_off(node);
    return power_on(node, error);
  default:
    sim_program_kill_and_reap(node->kubelet->program);
    return kube_start_kubelet(node, error);
  }
}

gboolean kube_partition_node(KubeCluster *cluster, const SimStep *step, GError **error) {
  KubeNode *node = kube_node(cluster, step->select.node);
  sim_tcp_relay_cut(node->network, step->enable);
  if (step->enable)
    return kube_mark_silent_node(node, step->until != SIM_UNTIL_OFF, error);
  if (node->node->up)
    sim_scope_cancel(node->timers);
  cluster->is_recovering = TRUE;
  return TRUE;
}

/* Each test also passes once a later step has made it pointless. */

static gboolean kubelet_is_back(gpointer data) {
  const KubeNode *node = data;
  return !kube_node_is_reachable(node) ||
         (node->runtime->n_listings > node->listings_before && kube_node_is_ready(node));
}

static gboolean plugin_is_as_wanted(gpointer data) {
  const KubeNode *node = data;
  return !kube_node_is_reachable(node) || !node->plugin_wanted ||
         (node->registered && kube_node_lists_plugin(node));
}

static gboolean await_kubelet(KubeNode *node, GError **error) {
  KubeGoal goal = {kubelet_is_back, node, PATIENCE, node->kubelet, "never became ready"};
  return kube_await(node->cluster, &goal, error);
}

gboolean kube_await_node(KubeNode *node, GError **error) {
  KubeGoal goal = {plugin_is_as_wanted, node, PATIENCE, node->kubelet,
                   "never registered the plugin"};
  return await_kubelet(node, error) && kube_await(node->cluster, &goal, error);
}

gboolean kube_finish_node_step(KubeCluster *cluster, const SimStep *step, GError **error) {
  switch (step->verb) {
  case SIM_VERB_RESTART:
  case SIM_VERB_UPGRADE:
  case SIM_VERB_POWER_ON:
  case SIM_VERB_REBOOT:
  case SIM_VERB_PARTITION:
  case SIM_VERB_PLUGIN: {
    KubeNode *node = kube_node(cluster, step->select.node);
    return step->until == SIM_UNTIL_AGENT ? await_kubelet(node, error)
                                          : kube_await_node(node, error);
  }
  default:
    return TRUE;
  }
}
