#include "systems/nomad/model/server/nodes.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"

NomadPluginJob *nomad_node_plugin(NomadNode *node, SimPluginPart part) {
  gboolean apart = node->server->world->plugin.controllers.len > 0;
  return part == SIM_PART_CONTROLLER && apart ? &node->controller : &node->plugin;
}

NomadHealth nomad_nodes_plugin_health(const NomadServer *server, SimPluginPart part) {
  NomadHealth best = NOMAD_PLUGIN_ABSENT;
  for (guint i = 0; i < server->nodes.len && best != NOMAD_PLUGIN_HEALTHY; i++)
    best = MAX(best, nomad_node_plugin(&server->nodes.items[i], part)->serving);
  return best;
}

static gboolean keeps_record(const NomadPluginJob *job, SimTime now) {
  return job->alloc != 0 || job->serving != NOMAD_PLUGIN_ABSENT || now < job->ends_at;
}

static gboolean has_plugin_record(const NomadServer *server) {
  SimTime now = sim_now(server->sched);
  SIM_EACH (node, server->nodes)
    if (keeps_record(&node->plugin, now) || keeps_record(&node->controller, now))
      return TRUE;
  return server->has_bare_plugin_record;
}

gboolean nomad_nodes_require_plugin(const NomadServer *server, GError **error) {
  return has_plugin_record(server) ||
         nomad_fail(error, NOMAD_ERROR_FAILED, "no such plugin: " SIM_PLUGIN_NAME);
}

/* A record that is made anew knows nothing of the plugin. */
static void open_plugin_record(NomadServer *server) {
  if (has_plugin_record(server))
    return;
  server->controller_required = FALSE;
  server->provider_is_unknown = TRUE;
}

void nomad_nodes_collect_plugin_record(NomadServer *server) {
  server->has_bare_plugin_record = FALSE;
}

/* A plugin enters the plugin's record only when healthy, but stays there when it falls ill. */
static void record_health(NomadServer *server, NomadPluginJob *job, NomadHealth health) {
  if (health == NOMAD_PLUGIN_HEALTHY)
    open_plugin_record(server);
  server->provider_is_unknown &= health == NOMAD_PLUGIN_ABSENT;
  job->reported = health;
  if (health == NOMAD_PLUGIN_HEALTHY || job->serving != NOMAD_PLUGIN_ABSENT)
    job->serving = health;
}

void nomad_node_record_health(NomadNode *node, NomadHealth plugin, NomadHealth controller) {
  NomadServer *server = node->server;
  record_health(server, &node->plugin, plugin);
  record_health(server, &node->controller, controller);
  NomadHealth health = nomad_node_plugin(node, SIM_PART_CONTROLLER)->reported;
  if (health == NOMAD_PLUGIN_ABSENT || !has_plugin_record(server))
    return;
  server->controller_required = health != NOMAD_PLUGIN_BLANK;
  if (!server->controller_required)
    sim_world_note(server->world, node->sim, NULL,
                   "the report lists no capabilities, so the server takes it that the plugin needs "
                   "no controller");
}

guint nomad_server_plugin_alloc(const NomadServer *server, const SimNode *node,
                                SimPluginPart part) {
  const NomadNode *record = nomad_server_node(server, node->spec);
  return part == SIM_PART_CONTROLLER ? record->controller.alloc : record->plugin.alloc;
}

gboolean nomad_node_sheds_changed_system_jobs(const NomadNode *node) {
  return nomad_has(node->server, NOMAD_SYSTEM_STOPS) && node->status == NOMAD_NODE_READY &&
         node->ineligible && !node->draining;
}

static void place(NomadNode *node, NomadPluginJob *job) {
  if (job->outdated && nomad_node_sheds_changed_system_jobs(node))
    nomad_node_stop_plugin_job(node, job);
  if (!job->wanted || !nomad_node_takes_work(node))
    return;
  if (job->outdated)
    nomad_node_stop_plugin_job(node, job);
  job->outdated = FALSE;
  if (job->alloc != 0)
    return;
  open_plugin_record(node->server);
  node->server->has_bare_plugin_record = FALSE;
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
  NomadServer *server = node->server;
  if (job->wanted != wanted && !has_plugin_record(server)) {
    open_plugin_record(server);
    server->has_bare_plugin_record = TRUE;
  }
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
