#include "systems/nomad/model/client/heartbeat.h"

#include "systems/nomad/keys.h"
#include "systems/nomad/model/client/runner.h"
#include "systems/nomad/model/client/updates.h"

/* How long ago the last heartbeat got through, at most. */
#define HEARTBEAT_AGE (3 * SIM_SECOND)
/* How often an old client looks for tasks to stop. */
#define CHECK_INTERVAL (5 * SIM_SECOND)

static SimDuration stop_after(const NomadRunner *runner) {
  return nomad_run_keys(runner->order.sim->run)->disconnect.stop_after;
}

static gboolean expires_with_another(const NomadRunner *runner) {
  SIM_EACH_LINK (NomadRunner, other, runner->client->runners)
    if (other != runner && !other->order.collected && !other->destroyed &&
        stop_after(other) == stop_after(runner))
      return TRUE;
  return FALSE;
}

static void stop_runner(gpointer data) {
  NomadRunner *runner = data;
  NomadClient *client = runner->client;
  if (client->stops_are_stuck || nomad_status_is_final(runner->status))
    return;
  if (!nomad_has(client, NOMAD_STOP_AFTER_ALL) && expires_with_another(runner)) {
    sim_world_note(client->world, client->node, NULL,
                   "two allocations are due to be stopped at once, so the client stops none");
    client->stops_are_stuck = TRUE;
    return;
  }
  sim_world_note(client->world, client->node, NULL,
                 "the client has not reached a leader for too long, and stops %s",
                 runner->order.sim->name);
  nomad_runner_destroy(runner);
}

void nomad_heartbeat_fail(NomadClient *client) {
  if (!client->running || client->silence != NULL)
    return;
  client->silence = sim_scope_new(client->sched);
  SimDuration offset = -sim_choose_duration(client->sched, 0, HEARTBEAT_AGE);
  if (!nomad_has(client, NOMAD_STOP_AFTER_ALL))
    offset += sim_choose_duration(client->sched, 0, CHECK_INTERVAL);
  SIM_EACH_LINK (NomadRunner, runner, client->runners)
    if (stop_after(runner) > 0)
      sim_spawn_after(client->silence, MAX(stop_after(runner) + offset, 0), stop_runner, runner,
                      NULL);
}

static void send_heartbeat(gpointer data) {
  NomadClient *client = data;
  if (!nomad_server_wait_for_leader(client->server) ||
      nomad_server_link(client->server, client->node)->cut)
    return;
  g_clear_pointer(&client->silence, sim_scope_free);
  if (!nomad_server_report_alive(client->server, client->node))
    nomad_client_report_node(client);
}

void nomad_heartbeat_resume(NomadClient *client) {
  if (client->running)
    nomad_client_server_is_back(client);
  if (client->silence != NULL)
    sim_spawn(client->agent, send_heartbeat, client, NULL);
}
