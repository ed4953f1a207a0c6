#include "systems/nomad/real/plugin_jobs.h"

#include "systems/nomad/real/api.h"
#include "systems/nomad/real/jobspec.h"

static gboolean run(NomadRealClient *client, NomadRealPluginJob *job, GError **error) {
  job->wanted = TRUE;
  g_autoptr(JsonObject) request = nomad_real_jobspec_for_plugin(client, job);
  return nomad_real_api_send(client->cluster, "PUT", "/v1/jobs", request, error);
}

gboolean nomad_real_run_plugin_jobs(NomadRealClient *client, GError **error) {
  return run(client, &client->plugin, error) &&
         (!client->node->runs_controller || run(client, &client->controller, error));
}

static void note_outgoing(const NomadRealClient *client, NomadRealPluginJob *job) {
  const NomadRealTask *running = nomad_real_tasks_running_plugin(client->tasks, job->part);
  job->outgoing =
      sim_arena_strdup(client->cluster->world->arena, running != NULL ? running->alloc_id : NULL);
}

static gboolean note_if_lost(NomadRealClient *client, NomadRealPluginJob *job, GError **error) {
  const NomadRealTask *running = nomad_real_tasks_running_plugin(client->tasks, job->part);
  if (running == NULL)
    return TRUE;
  g_autofree char *path = nomad_real_api_path("/v1/allocation", running->alloc_id, NULL, "default");
  g_autoptr(JsonNode) record = nomad_real_api_get(client->cluster, path, error);
  if (record != NULL && !sim_json_is(sim_json_as_object(record), "DesiredStatus", "run"))
    note_outgoing(client, job);
  return record != NULL;
}

gboolean nomad_real_note_lost_plugin(NomadRealClient *client, GError **error) {
  return note_if_lost(client, &client->plugin, error) &&
         note_if_lost(client, &client->controller, error);
}

static gboolean change(NomadRealClient *client, NomadRealPluginJob *job, SimPluginAction action,
                       GError **error) {
  if (action == SIM_PLUGIN_START)
    return run(client, job, error);
  note_outgoing(client, job);
  job->variant++;
  if (action == SIM_PLUGIN_REPLACE)
    return run(client, job, error);

  job->wanted = FALSE;
  g_autofree char *id = nomad_real_plugin_job_id(client, job);
  g_autofree char *path = nomad_real_api_path("/v1/job", id, NULL, "default");
  return nomad_real_api_send(client->cluster, "DELETE", path, NULL, error);
}

gboolean nomad_real_change_plugin(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  NomadRealClient *client = nomad_real_client(cluster, step->select.node);
  if (step->mounts_die)
    nomad_real_tasks_doom_mounts(client->tasks);
  if (step->part != SIM_PART_CONTROLLER && !change(client, &client->plugin, step->action, error))
    return FALSE;
  return step->part == SIM_PART_NODE || !client->node->runs_controller ||
         change(client, &client->controller, step->action, error);
}
