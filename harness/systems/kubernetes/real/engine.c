#include "systems/kubernetes/real/engine.h"

#include "base/error.h"
#include "process/files.h"
#include "systems/kubernetes/real/api.h"
#include "systems/kubernetes/real/attacher.h"
#include "systems/kubernetes/real/control_plane.h"
#include "systems/kubernetes/real/jobs.h"
#include "systems/kubernetes/real/kubelet.h"
#include "systems/kubernetes/real/names.h"
#include "systems/kubernetes/real/node_status.h"
#include "systems/kubernetes/real/node_steps.h"
#include "systems/kubernetes/real/pods.h"
#include "systems/kubernetes/real/programs.h"
#include "systems/kubernetes/real/registrar.h"
#include "systems/kubernetes/real/settle.h"
#include "systems/kubernetes/real/volumes.h"

enum {
  MAX_NODES = 16,
  /* The control plane takes about as much memory as this many kubelets. */
  CONTROL_PLANE_WEIGHT = 5,
};

typedef gboolean (*VerbFunc)(KubeCluster *cluster, const SimStep *step, GError **error);

static const VerbFunc verbs[SIM_N_VERBS] = {
    [SIM_VERB_RUN] = kube_run_job,
    [SIM_VERB_STOP] = kube_stop_job,
    [SIM_VERB_CRASH] = kube_end_tasks,
    [SIM_VERB_EXIT] = kube_end_tasks,
    [SIM_VERB_RESTART] = kube_cycle_node,
    [SIM_VERB_UPGRADE] = kube_cycle_node,
    [SIM_VERB_POWER_OFF] = kube_cycle_node,
    [SIM_VERB_POWER_ON] = kube_cycle_node,
    [SIM_VERB_REBOOT] = kube_cycle_node,
    [SIM_VERB_DRAIN] = kube_drain_node,
    [SIM_VERB_OUT_OF_SERVICE] = kube_taint_node,
    [SIM_VERB_ELIGIBLE] = kube_drain_node,
    [SIM_VERB_PARTITION] = kube_partition_node,
    [SIM_VERB_PLUGIN] = kube_change_plugin,
    [SIM_VERB_FAILOVER] = kube_restart_controller_manager,
};

static gpointer create(const SimSetup *setup) {
  return kube_cluster_new(setup);
}

static void start_controllers(KubeCluster *cluster) {
  cluster->attacher = kube_attacher_new();
  cluster->pod_objects = kube_cache_new(cluster, "/api/v1/pods", "uid", kube_on_pod_change);
  cluster->attachments =
      kube_cache_new(cluster, KUBE_ATTACHMENTS, "uid", kube_on_attachment_change);
  cluster->node_objects = kube_cache_new(cluster, KUBE_NODES, "name", kube_on_node_change);
  cluster->csi_nodes = kube_cache_new(cluster, KUBE_STORAGE "/csinodes", "name", NULL);
  kube_start_job_controller(cluster);
}

static gboolean for_each_node(KubeCluster *cluster, gboolean (*func)(KubeNode *, GError **),
                              GError **error) {
  SIM_EACH (node, cluster->nodes)
    if (!func(node, error))
      return FALSE;
  return TRUE;
}

static gboolean link_kubectl(const KubeCluster *cluster, GError **error) {
  g_autofree char *path = kube_program_path(cluster->setup->binaries.items[0].path, "kubectl");
  return sim_write_link(KUBE_DIR "/bin/kubectl", path, error);
}

static gboolean start(gpointer self, GError **error) {
  KubeCluster *cluster = self;
  if (sim_disk_host_dir(cluster->world->disk) == NULL)
    return sim_fail(error, SIM_ERROR_FAILED, "real binaries need the FUSE disk");
  if (!kube_prepare_sandbox(error) || !link_kubectl(cluster, error) ||
      !for_each_node(cluster, kube_prepare_node, error) ||
      !kube_start_control_plane(cluster, error))
    return FALSE;
  start_controllers(cluster);
  return kube_declare_volumes(cluster, error) && for_each_node(cluster, kube_boot_node, error) &&
         for_each_node(cluster, kube_await_node, error) && kube_await_claims(cluster, error);
}

static gboolean issue(gpointer self, const SimStep *step, GError **error) {
  if (verbs[step->verb] == NULL)
    return sim_fail(error, SIM_ERROR_UNSUPPORTED, "Kubernetes has no %s",
                    sim_name_of(&sim_verb_names, step->verb));
  return verbs[step->verb](self, step, error);
}

static gboolean finish(gpointer self, const SimStep *step, GError **error) {
  return kube_finish_node_step(self, step, error);
}

static gboolean settle(gpointer self, const gboolean *enough, GError **error) {
  return kube_settle(self, enough, error);
}

static GStrv environment(gpointer self G_GNUC_UNUSED) {
  const char *path = g_getenv("PATH");
  GStrv entries = g_new0(char *, 4);
  entries[0] = g_strdup("KUBECONFIG=" KUBE_ADMIN_CONFIG);
  entries[1] = g_strdup("KUBECACHEDIR=" KUBE_DIR "/cache");
  entries[2] = g_strconcat("PATH=" KUBE_DIR "/bin:", path != NULL ? path : "/usr/bin:/bin", NULL);
  return entries;
}

static void free_cluster(gpointer self) {
  kube_cluster_free(self);
}

static const char *find_unsupported(const SimScenario *scenario) {
  if (scenario->declarations.nodes.len > MAX_NODES)
    return "a cluster has at most 16 nodes";
  SIM_EACH (node, scenario->declarations.nodes)
    if (!kube_is_plain_name((*node)->name))
      return "a node's name must be at most 48 lower-case letters, digits and single dashes";
  return NULL;
}

static guint count_processes(const SimScenario *scenario) {
  return CONTROL_PLANE_WEIGHT + scenario->declarations.nodes.len;
}

const SimRealEngine kube_real_engine = {
    .engine =
        {
            .name = "real",
            .clock = SIM_CLOCK_REAL,
            .create = create,
            .start = start,
            .issue = issue,
            .finish = finish,
            .settle = settle,
            .environment = environment,
            .free = free_cluster,
        },
    .option = "kubernetes",
    .program = "kubelet",
    .takes_folder = TRUE,
    .source = "conda-forge has them, as kubernetes-server and etcd",
    .rootless = TRUE,
    .probe = kube_probe,
    .list_programs = kube_list_programs,
    .unsupported = find_unsupported,
    .count_processes = count_processes,
    .bytes_per_process = 75 * SIM_MIB,
};
