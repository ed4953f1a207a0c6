#include "nomad/server/drain.h"

#include "nomad/pace.h"
#include "nomad/server/nodes.h"
#include "nomad/server/scheduler.h"

static void complete(gpointer data) {
  NomadNode *node = data;
  NomadServer *server = node->server;
  if (!sim_work(server->sched, NOMAD_PLAN) || !node->draining)
    return;
  if (node->n_unfinished > 0 && sim_now(server->sched) < node->drain_deadline)
    return;
  node->draining = FALSE;
  sim_world_note(server->world, node->sim, NULL, "the drain %s%s",
                 node->n_unfinished > 0 ? "has reached its deadline" : "is complete",
                 node->drain_spares_plugin ? "" : ", so the plugin is stopped");
  if (!node->drain_spares_plugin)
    nomad_node_stop_plugin(node);
}

void nomad_drain_check(NomadNode *node) {
  if (node->draining && node->n_unfinished == 0)
    sim_spawn(node->server->durable, complete, node, NULL);
}

void nomad_drain_start(NomadNode *node, SimDuration deadline, gboolean spare_plugin) {
  NomadServer *server = node->server;
  node->ineligible = node->draining = TRUE;
  node->drain_spares_plugin = spare_plugin;
  node->drain_deadline = sim_now(server->sched) + deadline;
  SIM_EACH_LINK (NomadAlloc, alloc, node->allocs) {
    if (nomad_alloc_is_terminal(alloc))
      continue;
    alloc->migrate = TRUE;
    nomad_scheduler_evaluate(alloc->job);
  }
  sim_spawn_after(server->durable, deadline, complete, node, NULL);
  nomad_drain_check(node);
}

void nomad_drain_cancel(NomadNode *node) {
  node->ineligible = node->draining = FALSE;
  nomad_node_place_plugin(node);
  nomad_scheduler_unblock(node->server);
}
