#include "systems/nomad/model/server/heartbeat.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/plugin_record.h"
#include "systems/nomad/model/server/scheduler.h"

#define FAILOVER_TTL (5 * SIM_MINUTE)

static const NomadDisconnect *settings_of(const NomadAlloc *alloc) {
  return &nomad_run_keys(alloc->sim->run)->disconnect;
}

static gboolean has_expired(const NomadAlloc *alloc) {
  return alloc->status == NOMAD_UNKNOWN && nomad_alloc_has_expired(alloc);
}

static gboolean is_worth_waiting_for(const NomadAlloc *alloc) {
  return settings_of(alloc)->lost_after > 0 && !alloc->stop && !has_expired(alloc);
}

static gboolean keeps_system_jobs(const NomadNode *node) {
  return node->status == NOMAD_NODE_DISCONNECTED && !nomad_has(node->server, NOMAD_ALWAYS_EXPIRES);
}

static void lose(NomadAlloc *alloc) {
  nomad_alloc_lose(alloc);
  nomad_scheduler_lost(alloc);
}

static void expire(gpointer data) {
  NomadAlloc *alloc = data;
  if (!alloc->collected && has_expired(alloc))
    lose(alloc);
}

static void miss_alloc(NomadAlloc *alloc) {
  NomadServer *server = alloc->node->server;
  const NomadDisconnect *settings = settings_of(alloc);
  gboolean waits = settings->lost_after > 0 || settings->replace == SIM_NO;
  if (nomad_status_is_final(alloc->status) || alloc->status == NOMAD_UNKNOWN ||
      (alloc->sim->run->global && !waits && keeps_system_jobs(alloc->node)))
    return;
  alloc->missed_at = sim_now(server->sched);
  if (!waits || alloc->status != NOMAD_RUNNING || alloc->stop) {
    lose(alloc);
    return;
  }
  nomad_alloc_disconnect(alloc);
  nomad_scheduler_disconnected(alloc);
  if (settings->lost_after > 0 || nomad_has(server, NOMAD_ALWAYS_EXPIRES))
    sim_spawn_after(server->durable, settings->lost_after, expire, alloc, NULL);
}

/* Its job has an evaluation of its own, so another job may still be placed on the strength of it.
 */
static void lose_plugin(gpointer data) {
  NomadNode *node = data;
  if (nomad_work(node->server->sched, NOMAD_PLAN) && node->status != NOMAD_NODE_READY)
    nomad_node_stop_plugin(node);
}

static void expect_heartbeat(NomadNode *node, SimDuration within);

static void miss_heartbeat(gpointer data) {
  NomadNode *node = data;
  NomadServer *server = node->server;
  if (!server->leading || sim_now(server->sched) < node->down_at || node->status >= NOMAD_NODE_DOWN)
    return;
  NomadNodeStatus status = NOMAD_NODE_DOWN;
  SIM_EACH_LINK (NomadAlloc, alloc, node->allocs)
    if (is_worth_waiting_for(alloc))
      status = NOMAD_NODE_DISCONNECTED;
  if (status == NOMAD_NODE_DISCONNECTED)
    expect_heartbeat(node, NOMAD_HEARTBEAT_LOSS);
  if (status == node->status)
    return;

  sim_world_note(server->world, node->sim, NULL, "the server marks the node %s",
                 status == NOMAD_NODE_DOWN ? "down" : "disconnected");
  node->status = status;
  if (!keeps_system_jobs(node))
    sim_spawn(server->durable, lose_plugin, node, NULL);
  SIM_EACH_LINK (NomadAlloc, alloc, node->allocs)
    miss_alloc(alloc);
  nomad_scheduler_evaluate_system_jobs(server);
  sim_cond_broadcast(&server->changed);
}

static void expect_heartbeat(NomadNode *node, SimDuration within) {
  node->down_at = sim_now(node->server->sched) + within;
  sim_spawn_after(node->server->durable, within, miss_heartbeat, node, NULL);
}

void nomad_server_lose_contact(NomadServer *server, const SimNode *node) {
  NomadNode *record = nomad_server_node(server, node->spec);
  /* It depends on when the last heartbeat came, and on the time to live that it was given. */
  if (record->down_at == SIM_FOREVER)
    expect_heartbeat(record,
                     sim_choose_duration(server->sched, NOMAD_HEARTBEAT_LOSS - 2 * SIM_SECOND,
                                         NOMAD_HEARTBEAT_LOSS + 2 * SIM_SECOND));
}

void nomad_heartbeat_restart(NomadServer *server) {
  SIM_EACH (node, server->nodes)
    if (node->down_at != SIM_FOREVER && node->status < NOMAD_NODE_DOWN)
      expect_heartbeat(node, FAILOVER_TTL);
}

void nomad_heartbeat_heard(NomadNode *node) {
  NomadServer *server = node->server;
  if (node->status != NOMAD_NODE_READY) {
    nomad_scheduler_evaluate_system_jobs(server);
    /* Its client reports that the lost plugin has ended. */
    nomad_plugin_record_collect(server);
  }
  node->status = NOMAD_NODE_READY;
  node->down_at = SIM_FOREVER;
  nomad_node_place_plugin(node);
  nomad_scheduler_unblock(server);
  sim_cond_broadcast(&server->changed);
}

gboolean nomad_server_report_alive(NomadServer *server, const SimNode *node) {
  NomadNode *record = nomad_server_node(server, node->spec);
  if (record->status == NOMAD_NODE_COLLECTED)
    return FALSE;
  if (record->status != NOMAD_NODE_READY)
    sim_world_note(server->world, node, NULL, "the server hears from the node again");
  if (record->down_at != SIM_FOREVER)
    nomad_heartbeat_heard(record);
  return TRUE;
}
