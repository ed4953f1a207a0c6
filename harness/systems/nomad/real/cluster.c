#include "systems/nomad/real/cluster.h"

#include <errno.h>

#include "base/error.h"
#include "process/files.h"
#include "systems/nomad/real/call_arrival.h"
#include "systems/nomad/real/config.h"
#include "systems/nomad/real/names.h"
#include "systems/nomad/real/status_delay.h"

NomadRealClient *nomad_real_find_client(const NomadRealCluster *cluster, const char *id) {
  SIM_EACH (client, cluster->clients)
    if (g_str_equal(client->id, id))
      return client;
  return NULL;
}

const SimBinary *nomad_real_find_binary(const NomadRealCluster *cluster, const SimVersion *version,
                                        GError **error) {
  SIM_EACH (binary, cluster->setup->binaries)
    if (!sim_version_is_set(version) || sim_version_compare(&binary->version, version) == 0)
      return binary;
  sim_fail(error, SIM_ERROR_UNSUPPORTED, "needs Nomad %s too; give it with --old-nomad",
           version->text);
  return NULL;
}

gboolean nomad_real_cancelled(GError **error) {
  return sim_fail(error, SIM_ERROR_CANCELLED, "cancelled");
}

static const char *name_for_nomad(SimArena *arena, const char *name, const char *kind,
                                  guint index) {
  g_autofree char *text = nomad_real_name(name, kind, index);
  return sim_arena_strdup(arena, text);
}

NomadRealCluster *nomad_real_cluster_new(const SimSetup *setup) {
  SimWorld *world = setup->world;
  NomadRealCluster *cluster = g_new(NomadRealCluster, 1);
  *cluster = (NomadRealCluster){
      .setup = setup,
      .world = world,
      .sched = world->sched,
      .clients = {sim_arena_array(world->arena, NomadRealClient, world->nodes.len),
                  world->nodes.len},
      .jobs = {sim_arena_array(world->arena, NomadRealJob, world->jobs.len), world->jobs.len},
      .timers = sim_scope_new(world->sched),
      .allocs = g_ptr_array_new(),
      .volume_indexes = sim_arena_array(world->arena, gint64, world->volumes.len),
  };

  SIM_EACH (node, world->nodes) {
    guint index = node->spec->index;
    cluster->clients.items[index] = (NomadRealClient){
        .cluster = cluster,
        .node = node,
        .name = name_for_nomad(world->arena, node->name, "node", index),
        /* Where Nomad goes by the lowest ID, it then goes by the order in the scenario. */
        .id = sim_arena_printf(world->arena, "%08x-0000-4000-8000-000000000000", index + 1),
        .port = NOMAD_REAL_FIRST_CLIENT_PORT + index,
        .plugin = {world->plugin.controllers.len > 0 ? SIM_PART_NODE : SIM_PART_WHOLE},
        .controller = {SIM_PART_CONTROLLER},
        .connections = sim_scope_new(world->sched),
    };
  }
  SIM_EACH (job, world->jobs) {
    const SimJobSpec *spec = job->spec;
    cluster->jobs.items[spec->index] =
        (NomadRealJob){job, name_for_nomad(world->arena, spec->id, "job", spec->index)};
  }
  return cluster;
}

static NomadRealAgent *new_agent(NomadRealCluster *cluster, const SimNode *node, const char *dir,
                                 const char *log_name, GError **error) {
  const char *log_dir = cluster->setup->log_dir;
  g_autofree char *file = log_dir ? g_strdup_printf("%s/%s.log", log_dir, log_name) : NULL;
  g_autofree char *title =
      node != NULL ? g_strconcat("The client on ", node->name, NULL) : g_strdup("The server");
  NomadRealLog *log = nomad_real_log_new(cluster->world, node, file, error);
  return log != NULL ? nomad_real_agent_new(cluster->sched, title, dir, log) : NULL;
}

static gboolean prepare_client(NomadRealClient *client, GError **error) {
  NomadRealCluster *cluster = client->cluster;
  SimWorld *world = cluster->world;
  client->dir = sim_arena_printf(world->arena, "%s/%u", cluster->dir, client->node->spec->index);
  client->tasks = nomad_real_tasks_new(&(CsiEndpoint){
      world, cluster->setup->plugin, client->node, nomad_real_admit_call, cluster,
      .confirms_briefly = !world->plugin.lists_confirmed, .part = client->plugin.part});

  g_autofree char *root =
      g_build_filename(sim_disk_host_dir(world->disk), client->node->name, NULL);
  client->plugin_root = sim_arena_printf(world->arena, "%s/data/client/csi/%s/" SIM_PLUGIN_NAME,
                                         client->dir, nomad_real_plugin_type(client->plugin.part));
  g_autofree char *log_name = g_strconcat("client-", client->name, NULL);
  NomadRealClientConfig config = {client->dir,  client->name, client->id,
                                  client->port, root,         client->plugin_root};
  if (!nomad_real_config_write_client(&config, error))
    return FALSE;
  client->agent = new_agent(cluster, client->node, client->dir, log_name, error);
  return client->agent != NULL;
}

gboolean nomad_real_cluster_prepare(NomadRealCluster *cluster, GError **error) {
  /* The sandbox's own /tmp, which goes with it. The path is short because sockets lie beneath. */
  char dir[] = "/tmp/nomad-XXXXXX";
  if (g_mkdtemp(dir) == NULL)
    return sim_fail_errno(error, errno, "cannot make a folder for the agents");
  cluster->dir = sim_arena_strdup(cluster->world->arena, dir);

  g_autofree char *server_dir = g_build_filename(dir, "server", NULL);
  g_autofree char *command = g_build_filename(dir, "bin", "nomad", NULL);
  cluster->http = sim_http_new(cluster->sched, error);
  if (cluster->http == NULL || !nomad_real_config_write_server(server_dir, error) ||
      !sim_write_link(command, cluster->setup->binaries.items[0].path, error))
    return FALSE;
  cluster->server = new_agent(cluster, NULL, server_dir, "server", error);
  if (cluster->server == NULL)
    return FALSE;

  SIM_EACH (client, cluster->clients)
    if (!prepare_client(client, error))
      return FALSE;
  cluster->status_delay = nomad_real_status_delay_new(cluster, error);
  return cluster->status_delay != NULL;
}

void nomad_real_cluster_free(NomadRealCluster *cluster) {
  SIM_EACH (client, cluster->clients)
    sim_scope_free(client->connections);
  nomad_real_status_delay_free(cluster->status_delay);
  SIM_EACH (client, cluster->clients) {
    nomad_real_agent_free(client->agent);
    nomad_real_task_driver_free(client->task_driver);
    nomad_real_tasks_free(client->tasks);
  }
  nomad_real_agent_free(cluster->server);
  sim_scope_free(cluster->timers);
  sim_http_free(cluster->http);
  g_ptr_array_unref(cluster->allocs);
  g_free(cluster);
}

void nomad_real_sample_idle_time(const NomadRealCluster *cluster, SimIdleTime *idle_time,
                                 SimDuration interval) {
  const SimLog *log = &cluster->world->log;
  guint64 turns = log->turns + nomad_real_log_n_errors(cluster->server->log);
  SIM_EACH (client, cluster->clients)
    turns += nomad_real_log_n_errors(client->agent->log);
  sim_idle_time_sample(idle_time, interval, log->last_news, turns);
}
