#include "systems/nomad/model/server/server.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/batcher.h"
#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/gc.h"
#include "systems/nomad/model/server/heartbeat.h"
#include "systems/nomad/model/server/users.h"
#include "systems/nomad/model/server/watcher.h"

/* When a client is heard from again, counted from the election. Its own retries may come before. */
#define EARLIEST_RETURN (-100 * SIM_MILLISECOND)
#define LATEST_RETURN (300 * SIM_MILLISECOND)

static void make_records(NomadServer *server) {
  SimWorld *world = server->world;
  server->nodes.len = world->nodes.len;
  server->nodes.items = sim_arena_array(world->arena, NomadNode, world->nodes.len);
  for (guint i = 0; i < world->nodes.len; i++)
    server->nodes.items[i] =
        (NomadNode){.server = server, .sim = &world->nodes.items[i], .down_at = SIM_FOREVER};

  server->volumes.len = world->volumes.len;
  server->volumes.items = sim_arena_array(world->arena, NomadVolume, world->volumes.len);
  for (guint i = 0; i < world->volumes.len; i++)
    server->volumes.items[i] = (NomadVolume){.server = server, .sim = &world->volumes.items[i]};

  server->jobs.len = world->jobs.len;
  server->jobs.items = sim_arena_array(world->arena, NomadJob, world->jobs.len);
  SIM_EACH (job, server->jobs)
    job->server = server;
}

static void step_up(gpointer data) {
  NomadServer *server = data;
  server->leading = TRUE;
  if (!nomad_has(server, NOMAD_NO_BATCHER))
    server->batcher = nomad_batcher_new(server);
  nomad_watcher_start(server);
  nomad_gc_start(server);
  sim_cond_broadcast(&server->changed);
}

static void step_down(NomadServer *server) {
  server->leading = FALSE;
  sim_scope_cancel(server->leader);
  nomad_watcher_stop(server);
  g_clear_pointer(&server->batcher, nomad_batcher_free);
}

NomadServer *nomad_server_new(SimWorld *world, SimSwitches switches) {
  NomadServer *server = g_new(NomadServer, 1);
  *server = (NomadServer){
      .world = world,
      .sched = world->sched,
      .switches = switches,
      .plugin = {.requires_controller = TRUE, .has_provider = TRUE},
      .durable = sim_scope_new(world->sched),
      .leader = sim_scope_new(world->sched),
  };
  make_records(server);
  step_up(server);
  return server;
}

void nomad_server_halt(NomadServer *server) {
  step_down(server);
  sim_scope_cancel(server->durable);
}

void nomad_server_free(NomadServer *server) {
  sim_scope_free(server->leader);
  sim_scope_free(server->durable);
  SIM_EACH (volume, server->volumes)
    nomad_claims_clear(volume);
  SIM_EACH (node, server->nodes)
    nomad_users_clear(node);
  g_free(server);
}

static void win_election(gpointer data) {
  NomadServer *server = data;
  sim_world_note(server->world, NULL, NULL, "a new leader steps up");
  SIM_EACH (node, server->nodes) {
    node->connects_at =
        sim_now(server->sched) + sim_choose_duration(server->sched, EARLIEST_RETURN, LATEST_RETURN);
    server->all_connect_by = MAX(server->all_connect_by, node->connects_at);
    node->calls->find_server(node->client);
  }
  nomad_heartbeat_restart(server);
  step_up(server);
}

static void call_election(gpointer data) {
  NomadServer *server = data;
  server->has_no_quorum = FALSE;
  sim_cond_broadcast(&server->restarted);
  server->listens_from = sim_now(server->sched) + nomad_boot_time(server->sched);
  sim_spawn_after(server->durable, nomad_stagger(server->sched, NOMAD_ELECTION), win_election,
                  server, NULL);
}

void nomad_server_fail_over(NomadServer *server, SimDuration down) {
  if (!server->leading)
    return;
  sim_world_note(server->world, NULL, NULL, "the leader steps down");
  step_down(server);
  if (down == 0) {
    call_election(server);
    return;
  }
  server->has_no_quorum = TRUE;
  server->listens_from = sim_now(server->sched) + nomad_boot_time(server->sched);
  SIM_EACH (node, server->nodes)
    node->calls->lose_server(node->client);
  sim_spawn_after(server->durable, down, call_election, server, NULL);
}

void nomad_server_upgrade(NomadServer *server, SimSwitches switches) {
  nomad_server_fail_over(server, 0);
  server->switches = switches;
  SIM_EACH (volume, server->volumes)
    nomad_claims_server_changed(volume);
}
