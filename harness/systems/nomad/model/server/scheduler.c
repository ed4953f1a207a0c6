#include "systems/nomad/model/server/scheduler.h"

#include "systems/nomad/keys.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/placement.h"
#include "systems/nomad/model/server/system_job.h"

#define KILL_TIMEOUT (5 * SIM_SECOND)

static void set_blocked(NomadJob *job, gboolean blocked) {
  if (job->blocked == blocked)
    return;
  job->blocked = blocked;
  job->blocked_link.data = job;
  if (blocked)
    g_queue_push_tail_link(&job->server->blocked, &job->blocked_link);
  else
    g_queue_unlink(&job->server->blocked, &job->blocked_link);
}

void nomad_scheduler_vacate(NomadAlloc **seat) {
  if (*seat != NULL)
    nomad_alloc_stop(g_steal_pointer(seat));
}

/* An allocation that can outlast its node's silence may have been stopped as a mere stand-in. */
static gboolean is_ignored_once_stopped(const NomadAlloc *alloc) {
  return nomad_run_keys(alloc->sim->run)->disconnect.lost_after > 0 ||
         nomad_has(alloc->job->server, NOMAD_ALWAYS_EXPIRES);
}

/* Only a batch job is content with a task that has ended well, mostly even one that was told to.
 * Any change to such a job replaces all its allocations that have ended. */
static gboolean is_leaving(const NomadAlloc *alloc) {
  if (alloc->sim->run->batch && nomad_status_is_final(alloc->status) &&
      alloc->job_version != alloc->job->version)
    return TRUE;
  if (alloc->sim->run->batch && alloc->status == NOMAD_COMPLETE)
    return alloc->collected || (alloc->stop && is_ignored_once_stopped(alloc));
  return alloc->stop || alloc->migrate || alloc->collected || alloc->status == NOMAD_COMPLETE;
}

/* The client is given time to stop a lost task by itself, and then to kill it. */
static SimDuration replacement_delay(const NomadAlloc *alloc) {
  SimDuration stop_after = nomad_run_keys(alloc->sim->run)->disconnect.stop_after;
  return stop_after > 0 ? stop_after + KILL_TIMEOUT : 0;
}

/* How long an unknown allocation keeps its place. */
static SimDuration stand_in_delay(const NomadAlloc *alloc) {
  const SimRunSpec *run = alloc->sim->run;
  if (nomad_run_keys(run)->disconnect.replace == SIM_NO)
    return nomad_alloc_has_expired(alloc) ? 0 : SIM_FOREVER;
  if (nomad_has(alloc->job->server, NOMAD_REPLACE_AT_ONCE))
    return 0;
  return run->reschedule ? NOMAD_RESCHEDULE_DELAY : SIM_FOREVER;
}

static SimDuration time_missed(const NomadAlloc *alloc) {
  return sim_now(alloc->job->server->sched) - alloc->missed_at;
}

static gboolean is_due_for_reschedule(const NomadAlloc *alloc) {
  return alloc->status == NOMAD_FAILED && alloc->job->run->reschedule &&
         sim_now(alloc->job->server->sched) >= alloc->failed_at + NOMAD_RESCHEDULE_DELAY;
}

static gboolean canaries_are_running(const NomadJob *job) {
  for (guint i = 0; i < job->run->count; i++) {
    const NomadPlace *place = &job->places.items[i];
    if (place->canary != NULL && place->canary->status != NOMAD_RUNNING)
      return FALSE;
  }
  return !job->blocked;
}

/* Stops what is no longer asked for, and promotes canaries once all of them run. */
static void prune(NomadJob *job) {
  gboolean promote = canaries_are_running(job);
  if (job->stopped)
    SIM_EACH_LINK (NomadAlloc, alloc, job->allocs)
      if (alloc->status == NOMAD_UNKNOWN)
        nomad_alloc_stop(alloc);
  for (guint i = 0; i < job->places.len; i++) {
    NomadPlace *place = &job->places.items[i];
    gboolean wanted = !job->stopped && i < job->run->count;
    if (place->canary != NULL &&
        (!wanted || is_leaving(place->canary) || is_due_for_reschedule(place->canary) ||
         nomad_placement_is_outdated(place->canary)))
      nomad_scheduler_vacate(&place->canary);
    if (job->stopped && !job->purged && place->current != NULL &&
        place->current->status == NOMAD_FAILED)
      continue;
    if (!wanted || (promote && place->canary != NULL)) {
      job->awaits_promotion &= !wanted;
      nomad_scheduler_vacate(&place->current);
      place->current = g_steal_pointer(&place->canary);
    }
  }
}

/* Returns FALSE if the place needs an allocation that no node can take. */
static gboolean fill(NomadJob *job, guint index, NomadSpread *spread) {
  NomadPlace *place = &job->places.items[index];
  NomadAlloc *old = place->current;
  /* Canaries are placed only beside what they replace, and nothing else is until they are promoted.
   */
  if (old == NULL && job->awaits_promotion)
    return TRUE;
  if (old != NULL && old->status == NOMAD_LOST && time_missed(old) < replacement_delay(old))
    return TRUE;
  gboolean unknown = old != NULL && old->status == NOMAD_UNKNOWN && !is_leaving(old);
  if (unknown && time_missed(old) < stand_in_delay(old))
    return TRUE;
  gboolean gone = old == NULL || is_leaving(old);
  gboolean failed = !gone && is_due_for_reschedule(old);
  if (gone)
    nomad_scheduler_vacate(&place->current);
  if (place->canary != NULL || !(gone || failed || unknown || nomad_placement_is_outdated(old)))
    return TRUE;

  gboolean is_canary = !gone && !failed && !unknown && nomad_run_keys(job->run)->canary;
  job->awaits_promotion |= is_canary;
  const char *why = NULL;
  NomadNode *node = nomad_placement_choose(job, index, spread, old, &why);
  if (node == NULL) {
    sim_world_note(job->server->world, NULL, NULL, "%s cannot be placed: %s", job->run->job->name,
                   why);
    if (job->run->batch)
      place->current = old;
    return FALSE;
  }
  nomad_spread_add(spread, node);
  if (unknown) {
    place->current = old->stand_in = nomad_alloc_new(job, index, node, NULL);
  } else if (is_canary) {
    place->canary = nomad_alloc_new(job, index, node, NULL);
  } else {
    nomad_scheduler_vacate(&place->current);
    place->current = nomad_alloc_new(job, index, node, old);
    place->current->rescheduled = failed;
  }
  return TRUE;
}

static void reconcile(gpointer data) {
  NomadJob *job = data;
  if (!nomad_server_wait_for_leader(job->server) || !nomad_work(job->server->sched, NOMAD_PLAN))
    return;
  job->evaluation_due = FALSE;
  if (job->run->global) {
    nomad_system_job_reconcile(job);
    return;
  }
  prune(job);

  g_auto(NomadSpread) spread = nomad_spread_new(job);
  SIM_EACH (place, job->places) {
    NomadAlloc *alloc = place->current;
    if (alloc == NULL || nomad_alloc_is_terminal(alloc) || is_leaving(alloc) ||
        nomad_placement_is_outdated(alloc))
      continue;
    nomad_spread_add(&spread, alloc->node);
    /* Whatever else has changed is updated in place. */
    if (alloc->status != NOMAD_UNKNOWN)
      alloc->job_version = job->version;
  }

  /* After one placement fails the rest are not tried, though each may want another volume. */
  gboolean placed = TRUE;
  for (guint i = 0; !job->stopped && i < job->run->count; i++) {
    NomadAlloc **seat = &job->places.items[i].current;
    if (placed)
      placed = fill(job, i, &spread);
    else if (*seat != NULL && is_leaving(*seat))
      nomad_scheduler_vacate(seat);
  }
  set_blocked(job, !placed);
}

void nomad_scheduler_evaluate(NomadJob *job) {
  if (job->evaluation_due)
    return;
  job->evaluation_due = TRUE;
  sim_spawn(job->server->durable, reconcile, job, NULL);
}

void nomad_scheduler_unblock(NomadServer *server) {
  SIM_EACH_LINK (NomadJob, job, server->blocked)
    nomad_scheduler_evaluate(job);
}

void nomad_scheduler_evaluate_system_jobs(NomadServer *server) {
  SIM_EACH_LINK (NomadJob, job, server->system_jobs)
    nomad_scheduler_evaluate(job);
}

static void reschedule(gpointer data) {
  nomad_scheduler_evaluate(data);
}

static void evaluate_after(NomadJob *job, SimDuration delay) {
  if (delay == 0)
    nomad_scheduler_evaluate(job);
  else if (delay != SIM_FOREVER)
    sim_spawn_after(job->server->durable, delay, reschedule, job, NULL);
}

void nomad_scheduler_lost(NomadAlloc *alloc) {
  evaluate_after(alloc->job, replacement_delay(alloc));
}

void nomad_scheduler_disconnected(NomadAlloc *alloc) {
  evaluate_after(alloc->job, stand_in_delay(alloc));
}

/* One that was replaced though it has no lost_after is past its time from the start. Binaries have
 * been seen both to stop it and to take it back. */
static gboolean is_too_late(const NomadAlloc *alloc) {
  gboolean is_open =
      alloc->stand_in != NULL && nomad_run_keys(alloc->sim->run)->disconnect.lost_after == 0;
  return nomad_alloc_has_expired(alloc) &&
         !(is_open && sim_choose(alloc->job->server->sched, 2) == 1);
}

void nomad_scheduler_reconnect(NomadAlloc *alloc) {
  NomadJob *job = alloc->job;
  gboolean stays =
      !nomad_alloc_is_terminal(alloc) && !is_too_late(alloc) && alloc->job_version == job->version;
  if (!stays && !job->run->global)
    nomad_alloc_stop(alloc);
  if (stays && g_steal_pointer(&alloc->stand_in) != NULL) {
    NomadAlloc **seat = &job->places.items[alloc->sim->index].current;
    nomad_scheduler_vacate(seat);
    *seat = alloc;
  }
  nomad_scheduler_evaluate(job);
}

void nomad_scheduler_status_changed(NomadAlloc *alloc) {
  NomadJob *job = alloc->job;
  if (alloc->status == NOMAD_FAILED && job->run->reschedule)
    sim_spawn_after(job->server->durable, NOMAD_RESCHEDULE_DELAY, reschedule, job, NULL);
  if (!alloc->sim->run->global && job->places.items[alloc->sim->index].canary == alloc)
    nomad_scheduler_evaluate(job);
}
