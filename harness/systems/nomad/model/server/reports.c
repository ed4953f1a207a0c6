/* What follows when a client reports on its node or an allocation. */

#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/gc.h"
#include "systems/nomad/model/server/heartbeat.h"
#include "systems/nomad/model/server/plugin_record.h"
#include "systems/nomad/model/server/scheduler.h"

static const NomadPluginJob first_plugin_job = {.wanted = TRUE,
                                                .alloc = 1,
                                                .n_allocs = 1,
                                                .reported = NOMAD_PLUGIN_HEALTHY,
                                                .serving = NOMAD_PLUGIN_HEALTHY};

void nomad_server_join(NomadServer *server, const SimNode *node, NomadClient *client,
                       const NomadClientCalls *calls) {
  NomadNode *record = nomad_server_node(server, node->spec);
  record->client = client;
  record->calls = calls;
  record->plugin = first_plugin_job;
  if (node->runs_controller)
    record->controller = first_plugin_job;
}

static void note_health(const NomadNode *node, const char *part, NomadHealth health) {
  if (health != NOMAD_PLUGIN_ABSENT)
    sim_world_note(node->server->world, node->sim, NULL, "the client reports its %s %s", part,
                   health == NOMAD_PLUGIN_HEALTHY ? "healthy" : "unhealthy");
}

void nomad_server_report_plugin_end(NomadServer *server, const SimNode *node, SimPluginPart part) {
  NomadNode *record = nomad_server_node(server, node->spec);
  (part == SIM_PART_CONTROLLER ? &record->controller : &record->plugin)->serving =
      NOMAD_PLUGIN_ABSENT;
}

void nomad_server_report_node(NomadServer *server, const SimNode *node, NomadHealth plugin,
                              NomadHealth controller) {
  NomadNode *record = nomad_server_node(server, node->spec);
  gboolean is_news = record->status != NOMAD_NODE_READY || record->plugin.reported != plugin;
  gboolean registers = is_news && plugin == NOMAD_PLUGIN_ABSENT;
  if (registers)
    sim_world_note(server->world, node, NULL, "the client reports in, with no plugin yet");
  if (is_news)
    note_health(record, "plugin", plugin);
  if (record->controller.reported != controller)
    note_health(record, "controller", controller);
  nomad_plugin_record_update(record, plugin, controller);
  if (registers)
    nomad_scheduler_evaluate_system_jobs(server);
  nomad_heartbeat_heard(record);
}

void nomad_server_report_status(NomadServer *server, NomadAlloc *alloc, NomadStatus status) {
  gboolean reconnects = alloc->status == NOMAD_UNKNOWN;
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
  if (reconnects)
    nomad_scheduler_reconnect(alloc);
  if (nomad_status_is_final(status) && !nomad_has(server, NOMAD_POSTRUN_RPC))
    nomad_gc_claims_of(alloc);
}
