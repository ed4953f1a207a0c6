/* What follows when a client reports on its node or an allocation, or falls silent. */
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/gc.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/scheduler.h"

void nomad_server_join(NomadServer *server, const SimNode *node, NomadClient *client,
                       const NomadClientCalls *calls) {
  NomadNode *record = nomad_server_node(server, node->spec);
  record->client = client;
  record->calls = calls;
  record->plugin_wanted = TRUE;
  record->plugin_alloc = record->plugin_allocs = 1;
  record->reported = record->serving = NOMAD_PLUGIN_HEALTHY;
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
  /* It depends on when the last heartbeat came, and on the time to live that it was given. */
  SimDuration silence = sim_choose_duration(server->sched, NOMAD_HEARTBEAT_LOSS - 2 * SIM_SECOND,
                                            NOMAD_HEARTBEAT_LOSS + 2 * SIM_SECOND);
  record->down_at = sim_now(server->sched) + silence;
  sim_spawn_after(server->durable, silence, miss_heartbeat, record, NULL);
}

void nomad_server_report_status(NomadServer *server, NomadAlloc *alloc, NomadStatus status) {
  if (!alloc->collected) {
    if (status == NOMAD_FAILED && alloc->status != NOMAD_FAILED)
      alloc->failed_at = sim_now(server->sched);
    nomad_alloc_load(alloc, alloc->stop, status);
  }
  /* The node has room again, even if the allocation's record is gone. */
  if (nomad_status_is_final(status))
    nomad_scheduler_unblock(server);
  if (alloc->collected)
    return;
  nomad_scheduler_status_changed(alloc);
  if (nomad_status_is_final(status) && !nomad_has(server, NOMAD_POSTRUN_RPC))
    nomad_gc_claims_of(alloc);
}
