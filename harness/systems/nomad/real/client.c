#include "systems/nomad/real/client.h"

#include "base/error.h"
#include "process/load_deadline.h"
#include "systems/nomad/real/api.h"
#include "systems/nomad/real/observe.h"

#define SHUTDOWN_DEADLINE (1500 * SIM_MILLISECOND)
#define SHUTDOWN_POLL (50 * SIM_MILLISECOND)
#define DEFAULT_DRAIN_DEADLINE SIM_HOUR

gboolean nomad_real_client_note_index(NomadRealClient *client, GError **error) {
  g_autofree char *path = g_strconcat("/v1/node/", client->id, NULL);
  g_autoptr(JsonNode) record = nomad_real_api_get(client->cluster, path, error);
  if (record == NULL)
    return FALSE;
  client->last_index = sim_json_get_int(sim_json_as_object(record), "ModifyIndex");
  return TRUE;
}

gboolean nomad_real_client_start(NomadRealClient *client, GError **error) {
  NomadRealCluster *cluster = client->cluster;
  if (!cluster->has_no_quorum && !nomad_real_client_note_index(client, error))
    return FALSE;
  client->index_before_boot = client->last_index;

  NomadRealTaskDriverOptions options = {cluster->sched,  client->tasks,
                                        client->dir,     client->plugin_root,
                                        ++client->boots, nomad_real_learn_of_alloc,
                                        cluster};
  client->task_driver = nomad_real_task_driver_new(&options, error);
  return client->task_driver != NULL &&
         nomad_real_agent_start(client->agent, client->binary->path, error);
}

static gboolean kill_agent(NomadRealClient *client, GError **error) {
  sim_program_kill(client->agent->program);
  g_clear_pointer(&client->task_driver, nomad_real_task_driver_free);
  return sim_program_wait(client->agent->program, SIM_FOREVER) == SIM_WOKEN ||
         nomad_real_cancelled(error);
}

/* An agent does not finish shutting down while a call of its is held or a task is slow to stop. A
 * service manager would then kill it too. */
static gboolean shut_down_agent(NomadRealClient *client, GError **error) {
  SimLoadDeadline deadline = sim_load_deadline(client->cluster->sched, SHUTDOWN_DEADLINE);
  sim_program_interrupt(client->agent->program);
  while (sim_program_wait(client->agent->program, SHUTDOWN_POLL) == SIM_TIMED_OUT) {
    if (sim_load_deadline_has_passed(&deadline)) {
      sim_world_note(client->cluster->world, client->node, NULL,
                     "the client does not finish shutting down, and is killed");
      break;
    }
  }
  return kill_agent(client, error);
}

static gboolean power_off(NomadRealClient *client, GError **error) {
  if (!kill_agent(client, error))
    return FALSE;
  client->has_been_away = TRUE;
  sim_node_power_off(client->node);
  nomad_real_tasks_lose(client->tasks);
  return TRUE;
}

static gboolean power_on(NomadRealClient *client, GError **error) {
  sim_node_power_on(client->node);
  return nomad_real_client_start(client, error);
}

static gboolean cycle(NomadRealClient *client, const SimStep *step, GError **error) {
  if (client->node->up == (step->verb == SIM_VERB_POWER_ON))
    return sim_fail(error, SIM_ERROR_REFUSED, "node %s is powered %s", client->node->name,
                    client->node->up ? "on" : "off");

  if (step->verb == SIM_VERB_UPGRADE) {
    const SimBinary *binary = nomad_real_find_binary(client->cluster, &step->to, error);
    if (binary == NULL)
      return FALSE;
    client->binary = binary;
  }

  switch (step->verb) {
  case SIM_VERB_POWER_OFF:
    return power_off(client, error);
  case SIM_VERB_POWER_ON:
    return power_on(client, error);
  case SIM_VERB_REBOOT:
    return power_off(client, error) && power_on(client, error);
  default:
    return shut_down_agent(client, error) && nomad_real_client_start(client, error);
  }
}

gboolean nomad_real_cycle_node(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  NomadRealClient *client = nomad_real_client(cluster, step->select.node);
  if (sim_mutex_lock(cluster->sched, &client->turn, SIM_FOREVER) != SIM_WOKEN)
    return nomad_real_cancelled(error);
  gboolean done = cycle(client, step, error);
  sim_mutex_unlock(&client->turn);
  return done;
}

gboolean nomad_real_drain_node(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  NomadRealClient *client = nomad_real_client(cluster, step->select.node);
  g_autoptr(JsonObject) request = json_object_new();
  json_object_set_boolean_member(request, "MarkEligible", !step->enable);
  if (step->enable) {
    SimDuration deadline = step->duration > 0 ? step->duration : DEFAULT_DRAIN_DEADLINE;
    JsonObject *drain = sim_json_add(request, "DrainSpec");
    json_object_set_int_member(drain, "Deadline", step->force ? -1 : deadline * 1000);
    json_object_set_boolean_member(drain, "IgnoreSystemJobs", step->ignore_system);
  }

  g_autofree char *path = g_strdup_printf("/v1/node/%s/drain", client->id);
  if (!nomad_real_api_send(cluster, "PUT", path, request, error))
    return FALSE;
  client->draining = step->enable;
  return TRUE;
}

gboolean nomad_real_mark_node(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  g_autoptr(JsonObject) request = json_object_new();
  json_object_set_string_member(request, "Eligibility", step->enable ? "eligible" : "ineligible");
  g_autofree char *path =
      g_strdup_printf("/v1/node/%s/eligibility", nomad_real_client(cluster, step->select.node)->id);
  return nomad_real_api_send(cluster, "PUT", path, request, error);
}
