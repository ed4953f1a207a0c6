#include "systems/nomad/model/server/nodes.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"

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
  node->calls->notify(node->client);
}

void nomad_node_stop_plugin(NomadNode *node) {
  if (node->plugin_alloc == 0)
    return;
  node->plugin_alloc = 0;
  if (node->status == NOMAD_NODE_READY)
    node->plugin_ends_at = sim_now(node->server->sched) + NOMAD_STATUS_BATCH +
                           sim_choose_duration(node->server->sched, 0, NOMAD_STATUS_TICK);
  node->serving = NOMAD_PLUGIN_ABSENT;
  node->calls->notify(node->client);
  sim_cond_broadcast(&node->server->changed);
}

void nomad_node_collect(NomadNode *node) {
  sim_world_note(node->server->world, node->sim, NULL, "the server collects the node");
  node->status = NOMAD_NODE_COLLECTED;
  node->reported = node->serving = NOMAD_PLUGIN_ABSENT;
  node->ineligible = node->draining = FALSE;
}
