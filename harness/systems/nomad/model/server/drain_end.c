#include "systems/nomad/model/server/drain_end.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/scheduler.h"

gboolean nomad_drain_gather_batch(const NomadNode *node) {
  return node->draining && sim_wait_for_batch(node->server->sched, NOMAD_DRAIN_BATCH) &&
         node->draining;
}

static gboolean is_due(const NomadNode *node) {
  return node->n_unfinished == 0 || sim_now(node->server->sched) >= node->drain_deadline;
}

static void migrate_the_rest(NomadNode *node) {
  SIM_EACH_LINK (NomadAlloc, alloc, node->allocs) {
    if (nomad_alloc_is_terminal(alloc) || (alloc->sim->run->global && node->drain_spares_plugin))
      continue;
    alloc->migrate = TRUE;
    nomad_scheduler_evaluate(alloc->job);
  }
}

/* At the deadline the plugin is stopped like any other allocation that is left: with a batch. */
static void complete(gpointer data) {
  NomadNode *node = data;
  if (!node->draining || !is_due(node) ||
      (node->n_unfinished > 0 && !nomad_drain_gather_batch(node)))
    return;
  node->draining = FALSE;
  migrate_the_rest(node);
  sim_world_note(node->server->world, node->sim, NULL, "the drain %s%s",
                 node->n_unfinished > 0 ? "has passed its deadline" : "is complete",
                 node->drain_spares_plugin ? "" : ", so the plugin is stopped");
  /* Its job has an evaluation of its own, which races those of the others. */
  if (node->drain_spares_plugin || !nomad_work(node->server->sched, NOMAD_PLAN))
    return;
  nomad_node_stop_plugin(node);
  nomad_node_place_plugin(node);
}

void nomad_drain_end_when_due(NomadNode *node) {
  NomadServer *server = node->server;
  SimDuration wait = is_due(node) ? 0 : node->drain_deadline - sim_now(server->sched);
  sim_spawn_after(server->durable, wait, complete, node, NULL);
}

void nomad_drain_check(NomadNode *node) {
  if (node->draining && node->n_unfinished == 0)
    sim_spawn(node->server->durable, complete, node, NULL);
}
