#include "systems/nomad/model/server/drain.h"

#include "systems/nomad/model/server/drain_end.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/scheduler.h"

static void migrate(gpointer data) {
  NomadNode *node = data;
  if (node->n_unfinished > 0 && !nomad_drain_gather_batch(node))
    return;
  SIM_EACH_LINK (NomadAlloc, alloc, node->allocs) {
    if (nomad_alloc_is_terminal(alloc))
      continue;
    alloc->migrate = TRUE;
    nomad_scheduler_evaluate(alloc->job);
  }
  nomad_drain_end_when_due(node);
}

void nomad_drain_start(NomadNode *node, SimDuration deadline, gboolean spare_plugin) {
  node->ineligible = node->draining = TRUE;
  node->drain_spares_plugin = spare_plugin;
  node->drain_deadline = sim_now(node->server->sched) + deadline;
  sim_spawn(node->server->durable, migrate, node, NULL);
}

void nomad_drain_cancel(NomadNode *node) {
  node->ineligible = node->draining = FALSE;
  nomad_node_place_plugin(node);
  nomad_scheduler_unblock(node->server);
}
