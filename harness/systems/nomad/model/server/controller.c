#include "systems/nomad/model/server/controller.h"

#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/nodes.h"

/* The server reads the capabilities of any one controller on record, and one that has failed its
 * probe lists none. */
static gboolean finds_capabilities(const NomadServer *server) {
  guint count = server->nodes.len;
  guint first = count > 1 ? sim_choose(server->sched, count) : 0;
  NomadHealth health = NOMAD_PLUGIN_ABSENT;
  for (guint i = 0; i < count && health == NOMAD_PLUGIN_ABSENT; i++)
    health =
        nomad_node_plugin(&server->nodes.items[(first + i) % count], SIM_PART_CONTROLLER)->serving;
  return health >= NOMAD_PLUGIN_NOT_READY;
}

gboolean nomad_controller_offers(const NomadServer *server, SimCall call) {
  const SimPluginSpec *plugin = &server->world->plugin;
  if (!server->plugin.requires_controller || !finds_capabilities(server))
    return FALSE;
  switch (call) {
  case SIM_CALL_CONTROLLER_PUBLISH:
  case SIM_CALL_CONTROLLER_UNPUBLISH:
    return plugin->attach;
  case SIM_CALL_CREATE_VOLUME:
  case SIM_CALL_DELETE_VOLUME:
    return plugin->create;
  case SIM_CALL_CONTROLLER_EXPAND:
    return plugin->expand;
  default:
    return TRUE;
  }
}

const char *nomad_controller_node_id(const NomadNode *node, GError **error) {
  if (node->status == NOMAD_NODE_COLLECTED)
    nomad_fail(error, NOMAD_ERROR_FAILED, "missing external node ID: Unknown node %s",
               node->sim->name);
  else if (node->plugin.reported <= NOMAD_PLUGIN_BLANK)
    nomad_fail(error, NOMAD_ERROR_FAILED, "missing external node ID: %s lists no node plugin",
               node->sim->name);
  else
    return node->sim->name;
  return NULL;
}

static gboolean has_usable_controller(NomadNode *node) {
  NomadHealth health = nomad_node_plugin(node, SIM_PART_CONTROLLER)->serving;
  if (nomad_has(node->server, NOMAD_CTL_INELIGIBLE))
    return node->status == NOMAD_NODE_READY && health == NOMAD_PLUGIN_HEALTHY;
  return nomad_node_takes_work(node) && health != NOMAD_PLUGIN_ABSENT;
}

static gboolean send_to_any(NomadServer *server, const SimRequest *request, SimResponse *response,
                            GError **error) {
  guint count = server->nodes.len;
  guint first =
      count == 1 || nomad_has(server, NOMAD_SORTED_CTL) ? 0 : sim_choose(server->sched, count);
  g_autoptr(GError) failure = NULL;
  for (guint i = 0; i < count && (failure == NULL || failure->code == NOMAD_ERROR_RETRY); i++) {
    NomadNode *node = &server->nodes.items[(first + i) % count];
    if (!has_usable_controller(node))
      continue;
    g_clear_error(&failure);
    if (node->calls->call_controller(node->client, request, response, &failure))
      return response->code == SIM_CODE_OK || nomad_fail_call(error, request->call, response);
  }
  if (failure == NULL)
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "failed to find clients running controller plugin");
  g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

gboolean nomad_controller_call(NomadServer *server, const SimRequest *request,
                               SimResponse *out_response, GError **error) {
  SimResponse unwanted;
  SimResponse *response = out_response != NULL ? out_response : &unwanted;
  if (!nomad_has(server, NOMAD_CTL_SERIAL) || request->call == SIM_CALL_CREATE_VOLUME ||
      request->call == SIM_CALL_VALIDATE_CAPABILITIES)
    return send_to_any(server, request, response, error);

  if (sim_mutex_lock(server->sched, &server->controller_turn, SIM_FOREVER) != SIM_WOKEN)
    return nomad_fail_cancelled(error);
  gboolean succeeded = send_to_any(server, request, response, error);
  /* Nomad wakes all who wait, and on binaries it is mostly the newest that wins. */
  sim_mutex_unlock_to_newest(server->sched, &server->controller_turn);
  return succeeded;
}
