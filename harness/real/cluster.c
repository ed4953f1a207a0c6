#include "real/cluster.h"

#include <errno.h>

#include "base/error.h"
#include "real/config.h"
#include "real/gate.h"
#include "real/names.h"
#include "real/relay.h"

RealClient *real_find_client(const RealCluster *cluster, const char *id) {
  SIM_EACH (client, cluster->clients)
    if (g_str_equal(client->id, id))
      return client;
  return NULL;
}

const SimBinary *real_find_binary(const RealCluster *cluster, const SimVersion *version,
                                  GError **error) {
  SIM_EACH (binary, cluster->setup->binaries)
    if (!sim_version_is_set(version) || sim_version_compare(&binary->version, version) == 0)
      return binary;
  sim_fail(error, SIM_ERROR_UNSUPPORTED, "needs Nomad %s too; give it with --old-nomad",
           version->text);
  return NULL;
}

gboolean real_cancelled(GError **error) {
  return sim_fail(error, SIM_ERROR_CANCELLED, "cancelled");
}

static const char *name_for_nomad(SimArena *arena, const char *name, const char *kind,
                                  guint index) {
  g_autofree char *text = real_name(name, kind, index);
  return sim_arena_strdup(arena, text);
}

RealCluster *real_cluster_new(const SimSetup *setup) {
  SimWorld *world = setup->world;
  RealCluster *cluster = g_new(RealCluster, 1);
  *cluster = (RealCluster){
      .setup = setup,
      .world = world,
      .sched = world->sched,
      .clients = {sim_arena_array(world->arena, RealClient, world->nodes.len), world->nodes.len},
      .jobs = {sim_arena_array(world->arena, RealJob, world->jobs.len), world->jobs.len},
      .timers = sim_scope_new(world->sched),
      .allocs = g_ptr_array_new(),
      .volume_indexes = sim_arena_array(world->arena, gint64, world->volumes.len),
  };

  SIM_EACH (node, world->nodes) {
    guint index = node->spec->index;
    cluster->clients.items[index] = (RealClient){
        .cluster = cluster,
        .node = node,
        .name = name_for_nomad(world->arena, node->name, "node", index),
        /* Where Nomad goes by the lowest ID, it then goes by the order in the scenario. */
        .id = sim_arena_printf(world->arena, "%08x-0000-4000-8000-000000000000", index + 1),
        .port = REAL_FIRST_CLIENT_PORT + index,
    };
  }
  SIM_EACH (job, world->jobs) {
    const SimJobSpec *spec = job->spec;
    cluster->jobs.items[spec->index] =
        (RealJob){job, name_for_nomad(world->arena, spec->name, "job", spec->index)};
  }
  return cluster;
}

static RealAgent *new_agent(RealCluster *cluster, const SimNode *node, const char *dir,
                            const char *log_name, GError **error) {
  const char *log_dir = cluster->setup->log_dir;
  g_autofree char *file = log_dir ? g_strdup_printf("%s/%s.log", log_dir, log_name) : NULL;
  g_autofree char *title =
      node != NULL ? g_strconcat("The client on ", node->name, NULL) : g_strdup("The server");
  RealLog *log = real_log_new(cluster->world, node, file, error);
  return log != NULL ? real_agent_new(cluster->sched, title, dir, log) : NULL;
}

static gboolean prepare_client(RealClient *client, GError **error) {
  RealCluster *cluster = client->cluster;
  SimWorld *world = cluster->world;
  client->dir = sim_arena_printf(world->arena, "%s/%u", cluster->dir, client->node->spec->index);
  client->tasks =
      real_tasks_new(&(CsiEndpoint){world, cluster->setup->plugin, client->node, real_admit_call,
                                    cluster, .confirms_briefly = TRUE});

  g_autofree char *root =
      g_build_filename(sim_disk_host_dir(world->disk), client->node->name, NULL);
  g_autofree char *log_name = g_strconcat("client-", client->name, NULL);
  RealClientConfig config = {client->dir, client->name, client->id, client->port, root};
  if (!real_config_write_client(&config, error))
    return FALSE;
  client->agent = new_agent(cluster, client->node, client->dir, log_name, error);
  return client->agent != NULL;
}

gboolean real_cluster_prepare(RealCluster *cluster, GError **error) {
  /* The sandbox's own /tmp, which goes with it. The path is short because sockets lie beneath. */
  char dir[] = "/tmp/nomad-XXXXXX";
  if (g_mkdtemp(dir) == NULL)
    return sim_fail_errno(error, errno, "cannot make a folder for the agents");
  cluster->dir = sim_arena_strdup(cluster->world->arena, dir);

  g_autofree char *server_dir = g_build_filename(dir, "server", NULL);
  g_autofree char *command = g_build_filename(dir, "bin", "nomad", NULL);
  cluster->http = real_http_new(cluster->sched, error);
  if (cluster->http == NULL || !real_config_write_server(server_dir, error) ||
      !real_write_link(command, cluster->setup->binaries.items[0].path, error))
    return FALSE;
  cluster->server = new_agent(cluster, NULL, server_dir, "server", error);
  if (cluster->server == NULL)
    return FALSE;

  SIM_EACH (client, cluster->clients)
    if (!prepare_client(client, error))
      return FALSE;
  cluster->relay = real_relay_new(cluster, error);
  return cluster->relay != NULL;
}

void real_cluster_free(RealCluster *cluster) {
  real_relay_free(cluster->relay);
  SIM_EACH (client, cluster->clients) {
    real_agent_free(client->agent);
    real_driver_free(client->driver);
    real_tasks_free(client->tasks);
  }
  real_agent_free(cluster->server);
  sim_scope_free(cluster->timers);
  real_http_free(cluster->http);
  g_ptr_array_unref(cluster->allocs);
  g_free(cluster);
}
