#include "systems/nomad/model/server/drain.h"

#include "systems/nomad/model/server/drain_end.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/scheduler.h"

static void migrate(gpointer data) {
  NomadNode *node = data;
  if (node->n_unfinished > 0 && !nomad_drain_gather_batch(node))
    return;
  SIM_EACH_LINK (NomadAlloc, alloc, node->allocs) {
    /* A batch job has until the deadline, and a system job goes with the plugin. */
    if (nomad_alloc_is_terminal(alloc) || alloc->sim->run->global || alloc->sim->run->batch)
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
  node->draining = FALSE;
  nomad_drain_set_eligible(node, TRUE, NULL);
}

gboolean nomad_drain_set_eligible(NomadNode *node, gboolean eligible, GError **error) {
  if (eligible && node->draining)
    return nomad_fail(error, NOMAD_ERROR_FAILED,
                      "can not set node's scheduling eligibility to eligible while it is draining");
  node->ineligible = !eligible;
  if (eligible) {
    nomad_node_place_plugin(node);
    nomad_scheduler_evaluate_system_jobs(node->server);
    nomad_scheduler_unblock(node->server);
  }
  return TRUE;
}
