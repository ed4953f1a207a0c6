#include "systems/nomad/model/server/scheduler.h"

#include "systems/nomad/keys.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/jobspec.h"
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

static void vacate(NomadAlloc **seat) {
  if (*seat != NULL)
    nomad_alloc_stop(g_steal_pointer(seat));
}

static gboolean is_outdated(const NomadAlloc *alloc) {
  return !nomad_jobspec_same_tasks(alloc->sim->run, alloc->job->run,
                                   alloc->job->server->switches) ||
         (alloc->job->run->node != NULL && alloc->job->run->node != alloc->node->sim->spec);
}

/* Only a batch job is content with a task that has ended well, even one that was told to, and only
 * until the job changes. */
static gboolean is_leaving(const NomadAlloc *alloc) {
  if (alloc->sim->run->batch && alloc->status == NOMAD_COMPLETE)
    return alloc->collected || alloc->job_version != alloc->job->version;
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
        (!wanted || is_leaving(place->canary) || is_outdated(place->canary)))
      vacate(&place->canary);
    if (job->stopped && !job->purged && place->current != NULL &&
        place->current->status == NOMAD_FAILED)
      continue;
    if (!wanted || (promote && place->canary != NULL)) {
      vacate(&place->current);
      place->current = g_steal_pointer(&place->canary);
    }
  }
}

/* Returns FALSE if the place needs an allocation that no node can take. */
static gboolean fill(NomadJob *job, guint index, NomadSpread *spread) {
  NomadPlace *place = &job->places.items[index];
  NomadAlloc *old = place->current;
  if (old != NULL && old->status == NOMAD_LOST && time_missed(old) < replacement_delay(old))
    return TRUE;
  gboolean unknown = old != NULL && old->status == NOMAD_UNKNOWN && !is_leaving(old);
  if (unknown && time_missed(old) < stand_in_delay(old))
    return TRUE;
  gboolean gone = old == NULL || is_leaving(old);
  gboolean failed = !gone && is_due_for_reschedule(old);
  if (gone)
    vacate(&place->current);
  if (place->canary != NULL || !(gone || failed || unknown || is_outdated(old)))
    return TRUE;

  const char *why = NULL;
  const NomadNode *avoid = !gone && old->status == NOMAD_FAILED ? old->node : NULL;
  NomadNode *node = nomad_placement_choose(job, index, spread, avoid, &why);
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
  } else if (!gone && !failed && nomad_run_keys(job->run)->canary) {
    place->canary = nomad_alloc_new(job, index, node, NULL);
  } else {
    vacate(&place->current);
    place->current = nomad_alloc_new(job, index, node, old);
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
  SIM_EACH (place, job->places)
    if (place->current != NULL && !nomad_alloc_is_terminal(place->current) &&
        !is_leaving(place->current) && !is_outdated(place->current))
      nomad_spread_add(&spread, place->current->node);

  /* After one placement fails the rest are not tried, though each may want another volume. */
  gboolean placed = TRUE;
  for (guint i = 0; !job->stopped && i < job->run->count; i++) {
    NomadAlloc **seat = &job->places.items[i].current;
    if (placed)
      placed = fill(job, i, &spread);
    else if (*seat != NULL && is_leaving(*seat))
      vacate(seat);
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

void nomad_scheduler_reconnect(NomadAlloc *alloc) {
  NomadJob *job = alloc->job;
  gboolean stays = !nomad_alloc_is_terminal(alloc) && !nomad_alloc_has_expired(alloc) &&
                   alloc->job_version == job->version;
  if (!stays && !job->run->global)
    nomad_alloc_stop(alloc);
  if (stays && g_steal_pointer(&alloc->stand_in) != NULL) {
    NomadAlloc **seat = &job->places.items[alloc->sim->index].current;
    vacate(seat);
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

static NomadJob *store(NomadServer *server, const SimRunSpec *run) {
  NomadJob *job = nomad_server_job(server, run->job);
  /* Once purged, it may come back as another type of job, whose places mean something else. */
  if (job->run != NULL && job->run->global != run->global)
    SIM_EACH (place, job->places)
      vacate(&place->current);
  job->version +=
      job->run == NULL || job->stopped || !nomad_jobspec_same(job->run, run, server->switches);
  job->run = run;
  job->stopped = job->purged = FALSE;
  if (run->global && job->system_link.data == NULL) {
    job->system_link.data = job;
    g_queue_push_tail_link(&server->system_jobs, &job->system_link);
  }
  guint count = run->global ? server->nodes.len : run->count;
  if (count > job->places.len) {
    NomadPlace *places = sim_arena_array(server->world->arena, NomadPlace, count);
    for (guint i = 0; i < job->places.len; i++)
      places[i] = job->places.items[i];
    job->places.items = places;
    job->places.len = count;
  }
  return job;
}

gboolean nomad_scheduler_submit(NomadServer *server, const SimRunSpec *run, GError **error) {
  if (nomad_has(server, NOMAD_REQUEST_MODES) &&
      !nomad_jobspec_validate(run, server->switches, error))
    return FALSE;
  const NomadJob *known = nomad_server_job(server, run->job);
  if (known->run != NULL && !known->purged &&
      !g_str_equal(nomad_job_type(known->run), nomad_job_type(run)))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "cannot update job from type \"%s\" to \"%s\"",
                      nomad_job_type(known->run), nomad_job_type(run));
  if (!nomad_check_disconnect(run, server->switches, error))
    return FALSE;
  nomad_scheduler_evaluate(store(server, run));
  return TRUE;
}

static void delete_allocs(NomadJob *job) {
  for (NomadAlloc *alloc; (alloc = g_queue_peek_head(&job->allocs)) != NULL;) {
    if (alloc->sim->task_running)
      sim_world_note(job->server->world, alloc->node->sim, NULL,
                     "the purge deletes the record of %s, whose task still runs", alloc->sim->name);
    alloc->stop = TRUE;
    nomad_alloc_collect(alloc);
  }
}

void nomad_scheduler_stop(NomadJob *job, gboolean purge) {
  if (job->run == NULL)
    return;
  job->stopped = TRUE;
  job->purged |= purge;
  if (purge && nomad_has(job->server, NOMAD_PURGE_ALLOCS))
    delete_allocs(job);
  nomad_scheduler_evaluate(job);
}

void nomad_scheduler_migrate(NomadServer *server, const SimAlloc *alloc) {
  NomadJob *job = nomad_server_job(server, alloc->job->spec);
  SIM_EACH_LINK (NomadAlloc, record, job->allocs)
    record->migrate |= record->sim == alloc;
  nomad_scheduler_evaluate(job);
}

NomadAlloc *nomad_scheduler_load(NomadServer *server, const SimRunSpec *run) {
  NomadJob *job = store(server, run);
  job->places.items[0].current =
      nomad_alloc_new(job, 0, nomad_server_node(server, run->node), NULL);
  return job->places.items[0].current;
}
