#include "systems/nomad/real/jobs.h"

#include "base/error.h"
#include "systems/nomad/dialect.h"
#include "systems/nomad/keys.h"
#include "systems/nomad/real/jobspec.h"
#include "systems/nomad/real/observe.h"

enum {
  MAX_COUNT = 100,
};

gboolean nomad_real_run_job(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  if (step->run->count > MAX_COUNT)
    return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                    "needs the model: a job on a real cluster has a count of at most %d",
                    MAX_COUNT);

  SimSwitches switches =
      sim_setup_switches(cluster->setup, &nomad_dialect, &cluster->server_binary->version);
  if (!nomad_check_disconnect(step->run, switches, error))
    return FALSE;

  NomadRealJob *job = &cluster->jobs.items[step->run->job->index];
  const SimRunSpec *previous = job->run;
  if (previous != NULL) {
    /* Allocations that exist by now belong to the previous run. */
    g_autoptr(JsonNode) allocs = nomad_real_observe_allocs(cluster, error);
    if (allocs == NULL)
      return FALSE;
  }

  /* An allocation can turn up before the answer does. */
  job->run = step->run;
  g_autoptr(JsonObject) request = nomad_real_jobspec_for_run(cluster, job, step->run);
  if (nomad_real_api_send(cluster, "PUT", "/v1/jobs", request, error))
    return TRUE;
  job->run = previous;
  return FALSE;
}

static gboolean stop_allocs(NomadRealCluster *cluster, const SimJobRef *ref, GError **error) {
  g_autoptr(GPtrArray) allocs = sim_world_select_active(cluster->world, ref);
  for (guint i = 0; i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    g_autofree char *path =
        nomad_real_api_path("/v1/allocation", alloc->id, "stop", ref->spec->namespace);
    if (!nomad_real_api_send(cluster, "PUT", path, NULL, error))
      return FALSE;
  }
  return TRUE;
}

gboolean nomad_real_stop_job(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  if (!sim_job_ref_is_whole(&step->select.job))
    return stop_allocs(cluster, &step->select.job, error);
  const SimJobSpec *spec = step->select.job.spec;
  g_autofree char *job =
      nomad_real_api_path("/v1/job", cluster->jobs.items[spec->index].id, NULL, spec->namespace);
  g_autofree char *path = g_strconcat(job, step->purge ? "&purge=true" : "", NULL);
  return nomad_real_api_send(cluster, "DELETE", path, NULL, error);
}

gboolean nomad_real_end_tasks(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(cluster->world, &step->select.job);
  gboolean ended = FALSE;
  for (guint i = 0; i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    NomadRealTask *task =
        nomad_real_tasks_newest_in(nomad_real_client(cluster, alloc->node->spec)->tasks, alloc->id);
    if (task != NULL && task->running) {
      nomad_real_task_exit(task, step->verb == SIM_VERB_EXIT ? EXIT_SUCCESS : EXIT_FAILURE);
      ended = TRUE;
    }
  }
  return ended || sim_fail(error, SIM_ERROR_REFUSED, "job %s has no running task",
                           step->select.job.spec->name);
}
