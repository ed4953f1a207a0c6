#include "systems/nomad/model/server/jobs.h"

#include "systems/nomad/keys.h"
#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/jobspec.h"
#include "systems/nomad/model/server/scheduler.h"

static NomadJob *store(NomadServer *server, const SimRunSpec *run) {
  NomadJob *job = nomad_server_job(server, run->job);
  /* Once purged, it may come back as another type of job, whose places mean something else. */
  if (job->run != NULL && job->run->global != run->global)
    SIM_EACH (place, job->places)
      nomad_scheduler_vacate(&place->current);
  if (job->run == NULL || job->stopped || !nomad_jobspec_same(job->run, run, server->switches)) {
    job->version++;
    job->awaits_promotion = FALSE;
  }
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

gboolean nomad_jobs_submit(NomadServer *server, const SimRunSpec *run, GError **error) {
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

void nomad_jobs_stop(NomadJob *job, gboolean purge) {
  if (job->run == NULL)
    return;
  job->stopped = TRUE;
  job->purged |= purge;
  if (purge && nomad_has(job->server, NOMAD_PURGE_ALLOCS))
    delete_allocs(job);
  nomad_scheduler_evaluate(job);
}

void nomad_jobs_migrate(NomadServer *server, const SimAlloc *alloc) {
  NomadJob *job = nomad_server_job(server, alloc->job->spec);
  SIM_EACH_LINK (NomadAlloc, record, job->allocs)
    record->migrate |= record->sim == alloc;
  nomad_scheduler_evaluate(job);
}

NomadAlloc *nomad_jobs_load(NomadServer *server, const SimRunSpec *run) {
  NomadJob *job = store(server, run);
  job->places.items[0].current =
      nomad_alloc_new(job, 0, nomad_server_node(server, run->node), NULL);
  return job->places.items[0].current;
}
