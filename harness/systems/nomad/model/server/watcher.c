#include "systems/nomad/model/server/watcher.h"

#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/batcher.h"
#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/commit.h"
#include "systems/nomad/model/server/unpublish.h"

#define PASS_INTERVAL SIM_SECOND
#define PASSES_IN_A_BURST 3

static void wake_dormant(NomadServer *server);

void nomad_watcher_consider(NomadVolume *volume) {
  NomadWatch *watch = &volume->watch;
  if (watch->dormant || watch->woken || !volume->server->leading || !nomad_claims_have_past(volume))
    return;
  watch->dormant = TRUE;
  watch->link.data = volume;
  g_queue_push_tail_link(&volume->server->dormant, &watch->link);
}

static gboolean keep_to_rate(NomadVolume *volume) {
  NomadServer *server = volume->server;
  if (!nomad_has(server, NOMAD_WATCH_LIMIT))
    return TRUE;
  SimTime now = sim_now(server->sched);
  volume->watch.rested_at = MAX(volume->watch.rested_at, now) + PASS_INTERVAL;
  SimDuration pause = volume->watch.rested_at - now - PASSES_IN_A_BURST * PASS_INTERVAL;
  return pause <= 0 || sim_sleep(server->sched, pause);
}

static void take_wake_up(NomadVolume *volume) {
  NomadServer *server = volume->server;
  NomadWatch *watch = &volume->watch;
  gboolean was_backed_up = watch->at_work;
  watch->at_work = TRUE;
  watch->woken = FALSE;
  if (was_backed_up && --server->n_backed_up == 0 && server->held_back)
    wake_dormant(server);
  nomad_watcher_consider(volume);
}

static void work(gpointer data) {
  NomadVolume *volume = data;
  NomadServer *server = volume->server;
  while (volume->watch.woken) {
    if (!sim_work(server->sched, NOMAD_HOP))
      return;
    take_wake_up(volume);
    if (!keep_to_rate(volume))
      return;
    nomad_unpublish_past_claims(volume, server->batcher != NULL ? nomad_batcher_checkpoint
                                                                : nomad_commit_checkpoint);
  }
  volume->watch.at_work = FALSE;
}

static void wake_dormant(NomadServer *server) {
  if (!nomad_has(server, NOMAD_WATCHER))
    return;
  /* Wake-ups that are not merged are handed over one by one, so a worker that is stuck with one
   * waiting keeps all the others from theirs. */
  server->held_back = server->n_backed_up > 0 && !nomad_has(server, NOMAD_WATCH_LIMIT);
  if (server->held_back)
    return;
  for (GList *link; (link = g_queue_pop_head_link(&server->dormant)) != NULL;) {
    NomadVolume *volume = link->data;
    volume->watch.dormant = FALSE;
    if (!nomad_claims_have_past(volume))
      continue;
    volume->watch.woken = TRUE;
    if (volume->watch.at_work)
      server->n_backed_up++;
    else
      sim_spawn(server->leader, work, volume, NULL);
  }
}

void nomad_watcher_written(NomadVolume *volume) {
  nomad_watcher_consider(volume);
  wake_dormant(volume->server);
}

void nomad_watcher_start(NomadServer *server) {
  SIM_EACH (volume, server->volumes)
    nomad_watcher_consider(volume);
  if (nomad_has(server, NOMAD_STEPUP_REAP))
    wake_dormant(server);
}

void nomad_watcher_stop(NomadServer *server) {
  SIM_EACH (volume, server->volumes)
    volume->watch = (NomadWatch){0};
  g_queue_init(&server->dormant);
  server->n_backed_up = 0;
  server->held_back = FALSE;
}
