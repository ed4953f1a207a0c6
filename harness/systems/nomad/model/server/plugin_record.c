#include "systems/nomad/model/server/plugin_record.h"

#include "systems/nomad/model/rpc.h"

NomadHealth nomad_plugin_record_health(const NomadServer *server, SimPluginPart part) {
  NomadHealth best = NOMAD_PLUGIN_ABSENT;
  for (guint i = 0; i < server->nodes.len && best != NOMAD_PLUGIN_HEALTHY; i++)
    best = MAX(best, nomad_node_plugin(&server->nodes.items[i], part)->serving);
  return best;
}

static gboolean keeps_record(const NomadPluginJob *job, SimTime now) {
  return job->alloc != 0 || job->serving != NOMAD_PLUGIN_ABSENT || now < job->ends_at;
}

gboolean nomad_plugin_record_exists(const NomadServer *server) {
  SimTime now = sim_now(server->sched);
  SIM_EACH (node, server->nodes)
    if (keeps_record(&node->plugin, now) || keeps_record(&node->controller, now))
      return TRUE;
  return server->plugin.has_only_jobs;
}

gboolean nomad_plugin_record_require(const NomadServer *server, GError **error) {
  return nomad_plugin_record_exists(server) ||
         nomad_fail(error, NOMAD_ERROR_FAILED, "no such plugin: " SIM_PLUGIN_NAME);
}

void nomad_plugin_record_open_for_job(NomadServer *server) {
  if (!nomad_plugin_record_exists(server))
    server->plugin = (NomadPluginRecord){.has_only_jobs = TRUE};
}

void nomad_plugin_record_open_for_alloc(NomadServer *server) {
  nomad_plugin_record_open_for_job(server);
  server->plugin.has_only_jobs = FALSE;
}

void nomad_plugin_record_collect(NomadServer *server) {
  server->plugin.has_only_jobs = FALSE;
}

/* A part enters the record only when healthy, but stays there when it falls ill. */
static void update_part(NomadServer *server, NomadPluginJob *job, NomadHealth health) {
  if (health == NOMAD_PLUGIN_HEALTHY && !nomad_plugin_record_exists(server))
    server->plugin = (NomadPluginRecord){0};
  server->plugin.has_provider |= health != NOMAD_PLUGIN_ABSENT;
  job->reported = health;
  if (health == NOMAD_PLUGIN_HEALTHY || job->serving != NOMAD_PLUGIN_ABSENT)
    job->serving = health;
}

void nomad_plugin_record_update(NomadNode *node, NomadHealth plugin, NomadHealth controller) {
  NomadServer *server = node->server;
  update_part(server, &node->plugin, plugin);
  update_part(server, &node->controller, controller);
  NomadHealth health = nomad_node_plugin(node, SIM_PART_CONTROLLER)->reported;
  if (health == NOMAD_PLUGIN_ABSENT || !nomad_plugin_record_exists(server))
    return;
  server->plugin.requires_controller = health != NOMAD_PLUGIN_BLANK;
  if (!server->plugin.requires_controller)
    sim_world_note(server->world, node->sim, NULL,
                   "the report lists no capabilities, so the server takes it that the plugin needs "
                   "no controller");
}
