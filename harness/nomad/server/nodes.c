#include "nomad/server/nodes.h"

#include "nomad/client/client.h"
#include "nomad/pace.h"
#include "nomad/rpc.h"
#include "nomad/server/allocs.h"
#include "nomad/server/scheduler.h"
#include "nomad/server/server.h"

NomadHealth nomad_nodes_plugin_health(const NomadServer *server) {
  NomadHealth best = NOMAD_PLUGIN_ABSENT;
  for (guint i = 0; i < server->nodes.len && best != NOMAD_PLUGIN_HEALTHY; i++)
    best = MAX(best, server->nodes.items[i].serving);
  return best;
}

gboolean nomad_nodes_require_plugin(const NomadServer *server, GError **error) {
  SIM_EACH (node, server->nodes)
    if (node->plugin_alloc != 0 || node->serving != NOMAD_PLUGIN_ABSENT ||
        sim_now(server->sched) < node->plugin_ends_at)
      return TRUE;
  return nomad_fail(error, NOMAD_ERROR_FAILED, "no such plugin: " SIM_PLUGIN_NAME);
}

void nomad_server_join(NomadServer *server, NomadClient *client) {
  NomadNode *node = nomad_server_node(server, client->node->spec);
  node->client = client;
  node->plugin_wanted = TRUE;
  node->plugin_alloc = node->plugin_allocs = 1;
  node->reported = node->serving = NOMAD_PLUGIN_HEALTHY;
}

guint nomad_server_plugin_alloc(const NomadServer *server, const SimNode *node) {
  return nomad_server_node(server, node->spec)->plugin_alloc;
}

void nomad_node_place_plugin(NomadNode *node) {
  if (!node->plugin_wanted || !nomad_node_takes_work(node))
    return;
  if (node->plugin_outdated)
    nomad_node_stop_plugin(node);
  node->plugin_outdated = FALSE;
  if (node->plugin_alloc != 0)
    return;
  node->plugin_alloc = ++node->plugin_allocs;
  nomad_client_notify(node->client);
}

void nomad_node_stop_plugin(NomadNode *node) {
  if (node->plugin_alloc == 0)
    return;
  node->plugin_alloc = 0;
  if (node->status == NOMAD_NODE_READY)
    node->plugin_ends_at = sim_now(node->server->sched) + NOMAD_STATUS_BATCH;
  node->serving = NOMAD_PLUGIN_ABSENT;
  nomad_client_notify(node->client);
  sim_cond_broadcast(&node->server->changed);
}

void nomad_server_report_node(NomadServer *server, const SimNode *node, NomadHealth plugin) {
  NomadNode *record = nomad_server_node(server, node->spec);
  if (record->status != NOMAD_NODE_READY || record->reported != plugin)
    sim_world_note(server->world, node, NULL, "the client reports %s",
                   plugin == NOMAD_PLUGIN_HEALTHY     ? "its plugin healthy"
                   : plugin == NOMAD_PLUGIN_UNHEALTHY ? "its plugin unhealthy"
                                                      : "in, with no plugin yet");
  record->status = NOMAD_NODE_READY;
  record->down_at = SIM_FOREVER;
  record->reported = plugin;
  /* A plugin enters the plugin's record only when healthy, but stays there when it falls ill. */
  if (plugin != NOMAD_PLUGIN_UNHEALTHY || record->serving != NOMAD_PLUGIN_ABSENT)
    record->serving = plugin;
  nomad_node_place_plugin(record);
  nomad_scheduler_unblock(server);
  sim_cond_broadcast(&server->changed);
}

static void miss_heartbeat(gpointer data) {
  NomadNode *node = data;
  NomadServer *server = node->server;
  if (sim_now(server->sched) < node->down_at || node->status != NOMAD_NODE_READY)
    return;
  sim_world_note(server->world, node->sim, NULL, "the server marks the node down");
  node->status = NOMAD_NODE_DOWN;
  nomad_node_stop_plugin(node);
  SIM_EACH_LINK (NomadAlloc, alloc, node->allocs) {
    if (nomad_status_is_final(alloc->status))
      continue;
    nomad_alloc_lose(alloc);
    nomad_scheduler_evaluate(alloc->job);
  }
  sim_cond_broadcast(&server->changed);
}

void nomad_server_lose_contact(NomadServer *server, const SimNode *node) {
  NomadNode *record = nomad_server_node(server, node->spec);
  record->down_at = sim_now(server->sched) + NOMAD_HEARTBEAT_LOSS;
  sim_spawn_after(server->durable, NOMAD_HEARTBEAT_LOSS, miss_heartbeat, record, NULL);
}

void nomad_node_collect(NomadNode *node) {
  sim_world_note(node->server->world, node->sim, NULL, "the server collects the node");
  node->status = NOMAD_NODE_COLLECTED;
  node->reported = node->serving = NOMAD_PLUGIN_ABSENT;
  node->ineligible = node->draining = FALSE;
}
