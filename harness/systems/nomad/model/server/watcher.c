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

/* Returns the next dormant volume that still has a past claim, or NULL. */
static NomadVolume *pop_dormant(NomadServer *server) {
  for (GList *link; (link = g_queue_pop_head_link(&server->dormant)) != NULL;) {
    NomadVolume *volume = link->data;
    volume->watch.dormant = FALSE;
    if (nomad_claims_have_past(volume))
      return volume;
  }
  return NULL;
}

static void make_pass(NomadVolume *volume) {
  nomad_unpublish_past_claims(volume, volume->server->batcher != NULL ? nomad_batcher_checkpoint
                                                                      : nomad_commit_checkpoint);
}

/* With watch_limit. Each wake-up spends a worker's allowance, even if it finds nothing to do, so a
 * pass can come seconds after its write and meet claims that have ended since. The workers with
 * nothing to do all keep the same time, and `idle_watch` stands for them. */

/* Takes the wake-up that is waiting, if any, and waits until the rate allows its pass. */
static gboolean next_pass_comes(NomadServer *server, NomadWatch *watch) {
  if (watch->writes_seen == server->n_writes || !nomad_work(server->sched, NOMAD_HOP))
    return FALSE;
  watch->writes_seen = server->n_writes;
  SimTime now = sim_now(server->sched);
  watch->rested_at = MAX(watch->rested_at, now) + PASS_INTERVAL;
  SimDuration pause = watch->rested_at - now - PASSES_IN_A_BURST * PASS_INTERVAL;
  return pause <= 0 || sim_sleep(server->sched, pause);
}

static void work_at_rate(gpointer data) {
  NomadVolume *volume = data;
  do
    make_pass(volume);
  while (nomad_claims_have_past(volume) && next_pass_comes(volume->server, &volume->watch));
  volume->watch.at_work = FALSE;
  nomad_watcher_consider(volume);
}

static void idle_at_rate(gpointer data) {
  NomadServer *server = data;
  NomadWatch *idle = &server->idle_watch;
  while (next_pass_comes(server, idle)) {
    for (NomadVolume *volume; (volume = pop_dormant(server)) != NULL;) {
      if (volume->watch.at_work)
        continue;
      volume->watch = *idle;
      sim_spawn(server->leader, work_at_rate, volume, NULL);
    }
  }
  idle->at_work = FALSE;
}

static void wake_at_rate(NomadServer *server) {
  server->n_writes++;
  if (!server->idle_watch.at_work)
    sim_spawn(server->leader, idle_at_rate, server, NULL);
  server->idle_watch.at_work = TRUE;
}

/* Without watch_limit. */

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
    if (!nomad_work(server->sched, NOMAD_HOP))
      return;
    take_wake_up(volume);
    make_pass(volume);
  }
  volume->watch.at_work = FALSE;
}

static void wake_dormant(NomadServer *server) {
  if (!nomad_has(server, NOMAD_WATCHER))
    return;
  if (nomad_has(server, NOMAD_WATCH_LIMIT)) {
    wake_at_rate(server);
    return;
  }
  /* Wake-ups are handed over one by one, so a worker that is stuck with one waiting keeps all the
   * others from theirs. */
  server->held_back = server->n_backed_up > 0;
  if (server->held_back)
    return;
  for (NomadVolume *volume; (volume = pop_dormant(server)) != NULL;) {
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
  if (nomad_has(server, NOMAD_STEPUP_REAP) && !g_queue_is_empty(&server->dormant))
    wake_dormant(server);
}

void nomad_watcher_stop(NomadServer *server) {
  SIM_EACH (volume, server->volumes)
    volume->watch = (NomadWatch){0};
  g_queue_init(&server->dormant);
  server->idle_watch = (NomadWatch){0};
  server->n_backed_up = 0;
  server->held_back = FALSE;
}
