#include "systems/nomad/real/engine.h"
#include "base/error.h"
#include "systems/nomad/real/client.h"
#include "systems/nomad/real/jobs.h"
#include "systems/nomad/real/names.h"
#include "systems/nomad/real/node_status.h"
#include "systems/nomad/real/partition.h"
#include "systems/nomad/real/plugin_jobs.h"
#include "systems/nomad/real/server.h"
#include "systems/nomad/real/settle.h"
#include "systems/nomad/real/volumes.h"

/* Before it, a plugin's root and socket lie elsewhere. */
#define RUNNABLE_RELEASES ">=1.3.0"

enum {
  MAX_NODES = 16, /* Each is a process of about 100 MB. */
};

typedef gboolean (*VerbFunc)(NomadRealCluster *cluster, const SimStep *step, GError **error);

static const VerbFunc verbs[SIM_N_VERBS] = {
    [SIM_VERB_RUN] = nomad_real_run_job,
    [SIM_VERB_STOP] = nomad_real_stop_job,
    [SIM_VERB_CRASH] = nomad_real_end_tasks,
    [SIM_VERB_EXIT] = nomad_real_end_tasks,
    [SIM_VERB_REGISTER] = nomad_real_submit_volume,
    [SIM_VERB_CREATE] = nomad_real_submit_volume,
    [SIM_VERB_UPDATE] = nomad_real_submit_volume,
    [SIM_VERB_EXPAND] = nomad_real_submit_volume,
    [SIM_VERB_DETACH] = nomad_real_detach_volume,
    [SIM_VERB_DEREGISTER] = nomad_real_deregister_volume,
    [SIM_VERB_DELETE] = nomad_real_delete_volume,
    [SIM_VERB_RESTART] = nomad_real_cycle_node,
    [SIM_VERB_UPGRADE] = nomad_real_cycle_node,
    [SIM_VERB_POWER_OFF] = nomad_real_cycle_node,
    [SIM_VERB_POWER_ON] = nomad_real_cycle_node,
    [SIM_VERB_REBOOT] = nomad_real_cycle_node,
    [SIM_VERB_DRAIN] = nomad_real_drain_node,
    [SIM_VERB_ELIGIBLE] = nomad_real_mark_node,
    [SIM_VERB_PARTITION] = nomad_real_partition_node,
    [SIM_VERB_PLUGIN] = nomad_real_change_plugin,
    [SIM_VERB_FAILOVER] = nomad_real_fail_over,
    [SIM_VERB_GC] = nomad_real_collect_garbage,
};

static gpointer create(const SimSetup *setup) {
  return nomad_real_cluster_new(setup);
}

static gboolean needs_model(GError **error, const char *why) {
  return sim_fail(error, SIM_ERROR_UNSUPPORTED, "needs the model: %s", why);
}

static gboolean check_supported(const SimSetup *setup, GError **error) {
  if (setup->world->nodes.len > MAX_NODES)
    return needs_model(error, "a real cluster has at most 16 nodes");
  if (sim_disk_host_dir(setup->world->disk) == NULL)
    return sim_fail(error, SIM_ERROR_FAILED, "real binaries need the FUSE disk");
  return TRUE;
}

static const SimBinary *choose_binary(const NomadRealCluster *cluster, const SimVersion *pinned,
                                      GError **error) {
  if (sim_range_contains(RUNNABLE_RELEASES, &cluster->setup->version) &&
      (!sim_version_is_set(pinned) || sim_range_contains(RUNNABLE_RELEASES, pinned)))
    return nomad_real_find_binary(cluster, pinned, error);
  needs_model(error, "binaries older than 1.3.0 cannot be run");
  return NULL;
}

static gboolean choose_binaries(NomadRealCluster *cluster, GError **error) {
  SIM_EACH (client, cluster->clients) {
    client->binary = choose_binary(cluster, &client->node->spec->version, error);
    if (client->binary == NULL)
      return FALSE;
  }
  cluster->server_binary = choose_binary(cluster, &cluster->world->server_version, error);
  return cluster->server_binary != NULL;
}

static gboolean start_nodes(NomadRealCluster *cluster, GError **error) {
  SIM_EACH (client, cluster->clients)
    if (!nomad_real_run_plugin_jobs(client, error) || !nomad_real_client_start(client, error))
      return FALSE;
  SIM_EACH (client, cluster->clients)
    if (!nomad_real_await_first_boot(client, error))
      return FALSE;
  return TRUE;
}

static gboolean bring_up(NomadRealCluster *cluster, GError **error) {
  return check_supported(cluster->setup, error) && choose_binaries(cluster, error) &&
         nomad_real_cluster_prepare(cluster, error) && nomad_real_server_start(cluster, error) &&
         start_nodes(cluster, error) && nomad_real_declare_volumes(cluster, error);
}

static gboolean start(gpointer self, GError **error) {
  NomadRealCluster *cluster = self;
  NomadConditions conditions = nomad_conditions_choose(cluster->sched);
  if (!bring_up(cluster, error))
    return FALSE;
  cluster->conditions = conditions;
  nomad_conditions_apply(&conditions, cluster->world, cluster->setup->plugin);
  return TRUE;
}

static gboolean issue(gpointer self, const SimStep *step, GError **error) {
  NomadRealCluster *cluster = self;
  cluster->issued_in = cluster->world->log.step;
  if (verbs[step->verb] == NULL)
    return sim_fail(error, SIM_ERROR_UNSUPPORTED, "Nomad has no %s",
                    sim_name_of(&sim_verb_names, step->verb));
  if (step->server)
    return nomad_real_fail_over(cluster, step, error);
  return verbs[step->verb](cluster, step, error);
}

static gboolean finish(gpointer self, const SimStep *step, GError **error) {
  return nomad_real_await_node_status(self, step, error);
}

static void slow_down_tasks(const NomadRealCluster *cluster, gboolean slow) {
  SIM_EACH (client, cluster->clients)
    nomad_real_tasks_slow_down(client->tasks, slow);
}

/* A scenario expects a `stop_delay` to outlast the next few requests, which on a loaded machine can
 * take seconds each to settle. Steps that let time pass on purpose get the wall's. */
static gboolean settle(gpointer self, const gboolean *enough, GError **error) {
  NomadRealCluster *cluster = self;
  slow_down_tasks(cluster, cluster->issued_in == cluster->world->log.step);
  gboolean settled = nomad_real_settle(cluster, enough, error);
  slow_down_tasks(cluster, FALSE);
  return settled;
}

static GStrv environment(gpointer self) {
  const NomadRealCluster *cluster = self;
  const char *path = g_getenv("PATH");
  GStrv entries = g_new0(char *, 3);
  entries[0] = g_strdup_printf("NOMAD_ADDR=http://127.0.0.1:%u", NOMAD_REAL_SERVER_PORT);
  entries[1] = g_strdup_printf("PATH=%s/bin:%s", cluster->dir, path ? path : "/usr/bin:/bin");
  return entries;
}

static void free_cluster(gpointer self) {
  nomad_real_cluster_free(self);
}

/* The server, and a client for each node. */
static guint count_agents(const SimScenario *scenario) {
  return 1 + scenario->declarations.nodes.len;
}

const SimRealEngine nomad_real_engine = {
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
    .option = "nomad",
    .program = "nomad",
    .probe = nomad_real_probe,
    .unsupported = nomad_real_unsupported,
    .count_processes = count_agents,
    .bytes_per_process = 128 * SIM_MIB,
};
