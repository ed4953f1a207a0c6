#include "systems/nomad/model/server/system_job.h"

#include "systems/nomad/model/server/allocs.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/placement.h"

static gboolean must_stop(const NomadAlloc *alloc, gboolean wanted) {
  if (alloc->job->stopped || alloc->migrate)
    return TRUE;
  if (nomad_node_takes_work(alloc->node))
    return !wanted;
  return alloc->job_version != alloc->job->version &&
         nomad_node_stops_changed_system_jobs(alloc->node);
}

static void cover(NomadJob *job, NomadNode *node, NomadAlloc **seat) {
  const SimRunSpec *run = job->run;
  NomadAlloc *old = *seat;
  gboolean wanted = !job->stopped && (run->node == NULL || run->node == node->sim->spec);
  gboolean is_live = old != NULL && !nomad_alloc_is_terminal(old);
  if (is_live && must_stop(old, wanted)) {
    nomad_alloc_stop(old);
    return;
  }
  if (!wanted || !nomad_node_takes_work(node))
    return;
  if (is_live && !nomad_placement_is_outdated(old)) {
    old->job_version = job->version;
    return;
  }

  /* Unlike a service's, it is stopped even if nothing can take its place. */
  if (is_live)
    nomad_alloc_stop(old);
  const char *why = nomad_placement_objection(job, node);
  if (why != NULL) {
    sim_world_note(job->server->world, node->sim, NULL, "%s cannot be placed: %s", run->job->name,
                   why);
    return;
  }
  guint index = old != NULL
                    ? old->sim->index
                    : sim_job_place_on(sim_world_job(job->server->world, run->job), node->sim);
  *seat = nomad_alloc_new(job, index, node, old);
}

void nomad_system_job_reconcile(NomadJob *job) {
  SIM_EACH (node, job->server->nodes)
    cover(job, node, &job->places.items[node->sim->spec->index].current);
}
