#include "systems/nomad/model/client/updates.h"

#include "systems/nomad/model/pace.h"

static void report_statuses(gpointer data) {
  NomadClient *client = data;
  if (!sim_work(client->sched, NOMAD_STATUS_BATCH) ||
      !nomad_server_reach(client->server, client->node))
    return;
  for (NomadRunner *runner; (runner = g_queue_pop_head(&client->unreported)) != NULL;) {
    runner->unreported = FALSE;
    nomad_server_report_status(client->server, runner->order.alloc, runner->status);
  }
}

void nomad_client_status_changed(NomadClient *client, NomadRunner *runner) {
  if (runner->unreported)
    return;
  runner->unreported = TRUE;
  if (g_queue_is_empty(&client->unreported))
    sim_spawn(client->agent, report_statuses, client, NULL);
  g_queue_push_tail(&client->unreported, runner);
}

static void report_node(gpointer data) {
  NomadClient *client = data;
  if (!nomad_server_reach(client->server, client->node))
    return;
  client->node_update_due = FALSE;
  nomad_server_report_node(client->server, client->node, client->registry.health);
}

void nomad_client_node_changed(NomadClient *client) {
  if (client->node_update_due)
    return;
  client->node_update_due = TRUE;
  sim_spawn_after(client->agent, NOMAD_NODE_BATCH, report_node, client, NULL);
}
