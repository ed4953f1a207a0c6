#include "systems/kubernetes/real/kubelet.h"

#include <errno.h>
#include <sys/mount.h>

#include "base/error.h"
#include "process/files.h"
#include "sandbox/rootless.h"
#include "systems/kubernetes/real/control_plane.h"
#include "systems/kubernetes/real/pods.h"
#include "systems/kubernetes/runtime/service.h"

/* Kubelet sets these unless they are so already. Before 1.22 it exits if it cannot. */
static const SimPair kernel_settings[] = {
    {"vm/overcommit_memory", "1"},
    {"vm/panic_on_oom", "0"},
    {"kernel/panic", "10"},
    {"kernel/panic_on_oops", "1"},
    {"kernel/keys/root_maxkeys", "1000000"},
    {"kernel/keys/root_maxbytes", "25000000"},
};

/* Apart from what the sandbox lacks, it has three changes from the defaults. The node's status,
 * which a stage and a detach wait for, is sent sooner. Requests are not throttled. And volumes are
 * not asked for their statistics, which would put calls in the timeline at random. */
#define CONFIGURATION                                                                              \
  "apiVersion: kubelet.config.k8s.io/v1beta1\n"                                                    \
  "kind: KubeletConfiguration\n"                                                                   \
  "cgroupsPerQOS: false\n"                                                                         \
  "enforceNodeAllocatable: []\n"                                                                   \
  "failSwapOn: false\n"                                                                            \
  "enableServer: false\n"                                                                          \
  "readOnlyPort: 0\n"                                                                              \
  "healthzPort: 0\n"                                                                               \
  "makeIPTablesUtilChains: false\n"                                                                \
  "resolvConf: ''\n"                                                                               \
  "authentication: {webhook: {enabled: false}, anonymous: {enabled: true}}\n"                      \
  "authorization: {mode: AlwaysAllow}\n"                                                           \
  "evictionHard: {memory.available: '0%'}\n"                                                       \
  "imageGCHighThresholdPercent: 100\n"                                                             \
  "volumePluginDir: " KUBE_DIR "/flex\n"                                                           \
  "nodeStatusUpdateFrequency: 200ms\n"                                                             \
  "nodeStatusReportFrequency: 5m\n"                                                                \
  "kubeAPIQPS: 500\n"                                                                              \
  "kubeAPIBurst: 500\n"                                                                            \
  "volumeStatsAggPeriod: -1s\n"

static gboolean cover_setting(const SimPair *setting, GError **error) {
  g_autofree char *copy = g_build_filename(KUBE_DIR, "sys", setting->key, NULL);
  g_autofree char *real = g_build_filename("/proc/sys", setting->key, NULL);
  return sim_write_file(copy, setting->value, 0644, error) &&
         (mount(copy, real, NULL, MS_BIND, NULL) == 0 || errno == ENOENT ||
          sim_fail_errno(error, errno, "cannot cover %s", real));
}

gboolean kube_prepare_sandbox(GError **error) {
  if (sim_is_machine_root())
    return sim_fail(error, SIM_ERROR_FAILED, "a kubelet must not run as the machine's root");
  for (gsize i = 0; i < G_N_ELEMENTS(kernel_settings); i++)
    if (!cover_setting(&kernel_settings[i], error))
      return FALSE;
  return TRUE;
}

gboolean kube_prepare_node(KubeNode *node, GError **error) {
  KubeCluster *cluster = node->cluster;
  SimWorld *world = cluster->world;
  node->root =
      sim_arena_printf(world->arena, "%s/%s", sim_disk_host_dir(world->disk), node->node->name);
  node->binary = kube_find_binary(cluster, &node->node->spec->version, error);
  if (node->binary == NULL)
    return FALSE;

  guint port = KUBE_FIRST_RELAY_PORT + node->node->spec->index;
  g_autofree char *kubeconfig = g_build_filename(node->dir, "kubeconfig", NULL);
  if (!kube_write_kubeconfig(kubeconfig, port, error))
    return FALSE;
  node->network = sim_tcp_relay_new(cluster->sched, port, KUBE_API_PORT, error);
  if (node->network == NULL)
    return FALSE;

  g_autofree char *socket = g_build_filename(node->dir, "cri.sock", NULL);
  node->runtime = kube_runtime_new(node->node, node->root,
                                   (KubeRuntimeHooks){kube_find_alloc, kube_on_task, cluster});
  node->runtime_server =
      grpc_server_new(cluster->sched, socket, kube_runtime_service(node->runtime), error);
  if (node->runtime_server == NULL)
    return FALSE;

  node->kubelet = kube_agent_new(cluster->setup, "kubelet", node->node, node->dir, error);
  return node->kubelet != NULL;
}

static const char *configuration_for(const SimVersion *version) {
  if (sim_range_contains("<1.22.0", version))
    return CONFIGURATION "featureGates: {LocalStorageCapacityIsolation: false}\n";
  if (sim_range_contains("<1.25.0", version))
    return CONFIGURATION
        "featureGates: {LocalStorageCapacityIsolation: false, KubeletInUserNamespace: true}\n";
  return CONFIGURATION "featureGates: {KubeletInUserNamespace: true}\n"
                       "localStorageCapacityIsolation: false\n";
}

gboolean kube_start_kubelet(KubeNode *node, GError **error) {
  const SimVersion *version = &node->binary->version;
  g_autoptr(SimArena) scratch = sim_arena_new();
  const char *file = sim_arena_printf(scratch, "%s/kubelet.yaml", node->dir);
  const char *flags[] = {
      sim_arena_printf(scratch, "--config=%s", file),
      sim_arena_printf(scratch, "--kubeconfig=%s/kubeconfig", node->dir),
      sim_arena_printf(scratch, "--cert-dir=%s/pki", node->dir),
      sim_arena_printf(scratch, "--container-runtime-endpoint=unix://%s/cri.sock", node->dir),
      sim_arena_printf(scratch, "--root-dir=%s", node->root),
      sim_arena_printf(scratch, "--hostname-override=%s", node->node->name),
      sim_range_contains("<1.24.0", version) ? "--container-runtime=remote" : NULL,
      NULL,
  };
  node->n_starts++;
  node->listings_before = node->runtime->n_listings;
  node->registered = FALSE;
  return sim_write_file(file, configuration_for(version), 0644, error) &&
         kube_agent_start(node->kubelet, node->binary, flags, error);
}
