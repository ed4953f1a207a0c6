#include "real/jobs.h"

#include "base/error.h"
#include "real/jobspec.h"
#include "real/observe.h"

enum {
  MAX_COUNT = 100,
};

gboolean real_run_job(RealCluster *cluster, const SimStep *step, GError **error) {
  if (step->run->count > MAX_COUNT)
    return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                    "needs the model: a job on a real cluster has a count of at most %d",
                    MAX_COUNT);

  RealJob *job = &cluster->jobs.items[step->run->job->index];
  const SimRunSpec *previous = job->run;
  if (previous != NULL) {
    /* Allocations that exist by now belong to the previous run. */
    g_autoptr(JsonNode) allocs = real_observe_allocs(cluster, error);
    if (allocs == NULL)
      return FALSE;
  }

  /* An allocation can turn up before the answer does. */
  job->run = step->run;
  g_autoptr(JsonObject) request = real_jobspec_for_run(cluster, job, step->run);
  if (real_api_send(cluster, "PUT", "/v1/jobs", request, error))
    return TRUE;
  job->run = previous;
  return FALSE;
}

static gboolean stop_allocs(RealCluster *cluster, const SimJobRef *ref, GError **error) {
  g_autoptr(GPtrArray) allocs = sim_world_select_active(cluster->world, ref);
  for (guint i = 0; i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    g_autofree char *path =
        real_api_path("/v1/allocation", alloc->id, "stop", ref->spec->namespace);
    if (!real_api_send(cluster, "PUT", path, NULL, error))
      return FALSE;
  }
  return TRUE;
}

gboolean real_stop_job(RealCluster *cluster, const SimStep *step, GError **error) {
  if (!sim_job_ref_is_whole(&step->select.job))
    return stop_allocs(cluster, &step->select.job, error);
  const SimJobSpec *spec = step->select.job.spec;
  g_autofree char *job =
      real_api_path("/v1/job", cluster->jobs.items[spec->index].id, NULL, spec->namespace);
  g_autofree char *path = g_strconcat(job, step->purge ? "&purge=true" : "", NULL);
  return real_api_send(cluster, "DELETE", path, NULL, error);
}

gboolean real_crash_job(RealCluster *cluster, const SimStep *step, GError **error) {
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(cluster->world, &step->select.job);
  gboolean crashed = FALSE;
  for (guint i = 0; i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    RealTask *task =
        real_tasks_newest_in(real_client(cluster, alloc->node->spec)->tasks, alloc->id);
    if (task != NULL && task->running) {
      real_task_exit(task, EXIT_FAILURE);
      crashed = TRUE;
    }
  }
  return crashed || sim_fail(error, SIM_ERROR_REFUSED, "job %s has no running task",
                             step->select.job.spec->name);
}
