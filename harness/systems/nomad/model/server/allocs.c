#include "systems/nomad/model/server/allocs.h"

#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/drain_end.h"
#include "systems/nomad/model/server/watcher.h"

static SimJobState state_of(const NomadAlloc *alloc) {
  switch (alloc->status) {
  case NOMAD_COMPLETE:
    return alloc->sim->state == SIM_JOB_COMPLETE || (alloc->sim->run->batch && !alloc->stop)
               ? SIM_JOB_COMPLETE
               : SIM_JOB_STOPPED;
  case NOMAD_FAILED:
    return SIM_JOB_FAILED;
  case NOMAD_LOST:
    return SIM_JOB_LOST;
  default:
    if (alloc->stop)
      return alloc->collected ? SIM_JOB_STOPPED : SIM_JOB_STOPPING;
    if (alloc->status == NOMAD_UNKNOWN)
      return SIM_JOB_UNKNOWN;
    return alloc->status == NOMAD_RUNNING ? SIM_JOB_RUNNING : SIM_JOB_PENDING;
  }
}

static void tell_client(NomadAlloc *alloc) {
  if (!alloc->is_news)
    g_queue_push_tail_link(&alloc->node->news, &alloc->news_link);
  alloc->is_news = TRUE;
  alloc->node->calls->notify(alloc->node->client);
}

static gboolean has_ended(const NomadAlloc *alloc) {
  return alloc->collected || nomad_status_is_final(alloc->status);
}

static gboolean is_pending(const NomadAlloc *alloc) {
  return alloc->status == NOMAD_PENDING && !alloc->collected;
}

/* Follows any change to an allocation, given whether it had ended before. */
static void changed(NomadAlloc *alloc, gboolean had_ended) {
  NomadServer *server = alloc->node->server;
  sim_alloc_set_state(alloc->sim, state_of(alloc));
  nomad_claims_alloc_changed(alloc);
  gboolean holds_up_drain = !alloc->sim->run->global;
  if (had_ended && !has_ended(alloc))
    alloc->node->n_unfinished += holds_up_drain;
  if (!had_ended && has_ended(alloc)) {
    alloc->node->n_unfinished -= holds_up_drain;
    sim_cond_broadcast(&alloc->ended);
    /* The drainer does not notice a record that is deleted. */
    if (!alloc->collected)
      nomad_drain_check(alloc->node);
  }
  if (!nomad_alloc_is_terminal(alloc))
    return;
  SIM_EACH (use, alloc->sim->uses) {
    NomadVolume *volume = nomad_server_volume(server, use->volume);
    if (volume != NULL)
      nomad_watcher_consider(volume);
  }
}

NomadAlloc *nomad_alloc_new(NomadJob *job, guint index, NomadNode *node, NomadAlloc *previous) {
  SimWorld *world = job->server->world;
  NomadAlloc *alloc = sim_arena_array(world->arena, NomadAlloc, 1);
  *alloc = (NomadAlloc){
      .sim = sim_world_add_alloc(world, job->run, index, node->sim, NULL),
      .job = job,
      .job_version = job->version,
      .node = node,
      .previous = previous,
      .link = {.data = alloc},
      .job_link = {.data = alloc},
      .news_link = {.data = alloc},
  };
  g_queue_push_tail_link(&node->allocs, &alloc->link);
  g_queue_push_tail_link(&job->allocs, &alloc->job_link);
  node->n_unfinished += !job->run->global;
  job->server->n_pending++;
  tell_client(alloc);
  return alloc;
}

void nomad_alloc_load(NomadAlloc *alloc, gboolean stop, NomadStatus status) {
  gboolean had_ended = has_ended(alloc);
  alloc->job->server->n_pending -= is_pending(alloc);
  alloc->stop = stop;
  alloc->status = status;
  alloc->job->server->n_pending += is_pending(alloc);
  changed(alloc, had_ended);
}

void nomad_alloc_stop(NomadAlloc *alloc) {
  if (alloc->stop || alloc->collected)
    return;
  nomad_alloc_load(alloc, TRUE, alloc->status);
  tell_client(alloc);
}

void nomad_alloc_lose(NomadAlloc *alloc) {
  nomad_alloc_load(alloc, TRUE, NOMAD_LOST);
  tell_client(alloc);
}

void nomad_alloc_disconnect(NomadAlloc *alloc) {
  nomad_alloc_load(alloc, FALSE, NOMAD_UNKNOWN);
  tell_client(alloc);
}

gboolean nomad_alloc_has_expired(const NomadAlloc *alloc) {
  const NomadServer *server = alloc->node->server;
  const NomadDisconnect *settings = &nomad_run_keys(alloc->sim->run)->disconnect;
  if (settings->replace == SIM_NO && nomad_has(server, NOMAD_KEEP_UNKNOWN))
    return FALSE;
  return sim_now(server->sched) >= alloc->missed_at + settings->lost_after;
}

void nomad_alloc_collect(NomadAlloc *alloc) {
  gboolean had_ended = has_ended(alloc);
  alloc->job->server->n_pending -= is_pending(alloc);
  alloc->collected = TRUE;
  g_queue_unlink(&alloc->node->allocs, &alloc->link);
  g_queue_unlink(&alloc->job->allocs, &alloc->job_link);
  changed(alloc, had_ended);
  tell_client(alloc);
}

NomadOrder nomad_alloc_order(NomadAlloc *alloc) {
  return (NomadOrder){.alloc = alloc,
                      .sim = alloc->sim,
                      .previous = alloc->previous,
                      .previous_sim = alloc->previous != NULL ? alloc->previous->sim : NULL,
                      .stop = alloc->stop,
                      .collected = alloc->collected,
                      .ended = alloc->status == NOMAD_COMPLETE,
                      .unknown = alloc->status == NOMAD_UNKNOWN};
}

gboolean nomad_server_next_order(NomadServer *server, const SimNode *node, NomadOrder *out_order) {
  GList *link = g_queue_pop_head_link(&nomad_server_node(server, node->spec)->news);
  if (link == NULL)
    return FALSE;
  NomadAlloc *alloc = link->data;
  alloc->is_news = FALSE;
  *out_order = nomad_alloc_order(alloc);
  return TRUE;
}

gboolean nomad_server_wait_for_end(NomadServer *server, NomadAlloc *alloc) {
  return has_ended(alloc) || sim_cond_wait(server->sched, &alloc->ended, SIM_FOREVER) == SIM_WOKEN;
}
