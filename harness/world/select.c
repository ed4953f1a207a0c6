#include "world/select.h"

#include "world/job.h"
#include "world/node.h"
#include "world/volume.h"

static gboolean alloc_is_behind(const SimAlloc *alloc, const SimCallInfo *call) {
  if (call->node == NULL || call->node == alloc->node)
    SIM_EACH (use, alloc->uses)
      if (sim_volume_is(use->volume, call->backing))
        return TRUE;
  return FALSE;
}

/* A real system's first call for a job can come before its allocation is known. */
static gboolean submission_is_behind(const SimJob *job, const SimCallInfo *call) {
  for (guint index = 0; index < sim_job_n_places(job); index++)
    SIM_EACH (mount, job->run->mounts)
      if (sim_volume_is(sim_world_volume_for(job->world, job->spec, mount, index), call->backing))
        return TRUE;
  return FALSE;
}

static gboolean job_is_behind(const SimWorld *world, const SimJobRef *ref,
                              const SimCallInfo *call) {
  if (call->alloc != NULL)
    return sim_job_ref_covers(ref, call->alloc);

  const SimJob *job = sim_world_job(world, ref->spec);
  if (job->places->len == 0)
    return submission_is_behind(job, call);
  for (guint index = 0; index < job->places->len; index++)
    for (const SimAlloc *alloc = job->places->pdata[index]; alloc != NULL; alloc = alloc->previous)
      if (sim_job_ref_covers(ref, alloc) && alloc_is_behind(alloc, call))
        return TRUE;
  return FALSE;
}

gboolean sim_selector_picks(const SimWorld *world, const SimSelector *selector,
                            const SimCallInfo *call) {
  if (selector->call != SIM_CALL_NONE && selector->call != call->request->call)
    return FALSE;
  if (selector->node != NULL && sim_world_node(world, selector->node) != call->node)
    return FALSE;
  if (selector->volume != NULL &&
      !sim_volume_is(sim_world_volume(world, selector->volume), call->backing))
    return FALSE;
  return selector->job.spec == NULL || job_is_behind(world, &selector->job, call);
}
