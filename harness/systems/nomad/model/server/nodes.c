#include "systems/nomad/model/server/nodes.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/plugin_record.h"

guint nomad_server_plugin_alloc(const NomadServer *server, const SimNode *node,
                                SimPluginPart part) {
  const NomadNode *record = nomad_server_node(server, node->spec);
  return part == SIM_PART_CONTROLLER ? record->controller.alloc : record->plugin.alloc;
}

gboolean nomad_node_stops_changed_system_jobs(const NomadNode *node) {
  return nomad_has(node->server, NOMAD_SYSTEM_STOPS) && node->status == NOMAD_NODE_READY &&
         node->ineligible && !node->draining;
}

static void place(NomadNode *node, NomadPluginJob *job) {
  if (job->outdated && nomad_node_stops_changed_system_jobs(node))
    nomad_node_stop_plugin_job(node, job);
  if (!job->wanted || !nomad_node_takes_work(node))
    return;
  if (job->outdated)
    nomad_node_stop_plugin_job(node, job);
  job->outdated = FALSE;
  if (job->alloc != 0)
    return;
  nomad_plugin_record_open_for_alloc(node->server);
  job->alloc = ++job->n_allocs;
  node->calls->notify(node->client);
}

void nomad_node_place_plugin(NomadNode *node) {
  place(node, &node->plugin);
  place(node, &node->controller);
}

void nomad_node_stop_plugin_job(NomadNode *node, NomadPluginJob *job) {
  if (job->alloc == 0)
    return;
  job->alloc = 0;
  if (node->status == NOMAD_NODE_READY)
    job->ends_at = sim_now(node->server->sched) + NOMAD_STATUS_BATCH +
                   sim_choose_duration(node->server->sched, 0, NOMAD_STATUS_TICK);
  job->serving = NOMAD_PLUGIN_ABSENT;
  node->calls->notify(node->client);
  sim_cond_broadcast(&node->server->changed);
}

void nomad_node_want_plugin_job(NomadNode *node, NomadPluginJob *job, gboolean wanted) {
  if (job->wanted != wanted)
    nomad_plugin_record_open_for_job(node->server);
  job->wanted = wanted;
  if (!wanted)
    nomad_node_stop_plugin_job(node, job);
}

void nomad_node_stop_plugin(NomadNode *node) {
  nomad_node_stop_plugin_job(node, &node->plugin);
  nomad_node_stop_plugin_job(node, &node->controller);
}

void nomad_node_collect(NomadNode *node) {
  sim_world_note(node->server->world, node->sim, NULL, "the server collects the node");
  node->status = NOMAD_NODE_COLLECTED;
  node->plugin.reported = node->plugin.serving = NOMAD_PLUGIN_ABSENT;
  node->controller.reported = node->controller.serving = NOMAD_PLUGIN_ABSENT;
  node->ineligible = node->draining = FALSE;
}
