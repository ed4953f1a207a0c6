#include "systems/nomad/real/node_status.h"

#include "systems/nomad/real/api.h"
#include "systems/nomad/real/names.h"
#include "systems/nomad/real/server.h"

/* A client reports a change of its plugins after 5 to 10 s, and may need two rounds. */
#define STEP_DEADLINE (30 * SIM_SECOND)
#define NODE_DEADLINE (60 * SIM_SECOND)

typedef gboolean (*NodeTest)(JsonNode *record, gpointer client);

static gboolean is_in_reach(const NomadRealClient *client) {
  return client->node->up && !client->node->partitioned;
}

/* Each test also passes once a later step has made it pointless. */

static gboolean is_down(JsonNode *record, gpointer data) {
  const NomadRealClient *client = data;
  JsonObject *node = sim_json_as_object(record);
  return is_in_reach(client) || node == NULL || sim_json_is(node, "Status", "down") ||
         sim_json_is(node, "Status", "disconnected");
}

static gboolean has_joined(JsonNode *record, gpointer data) {
  const NomadRealClient *client = data;
  JsonObject *node = sim_json_as_object(record);
  return !is_in_reach(client) ||
         (sim_json_is(node, "Status", "ready") &&
          sim_json_get_int(node, "ModifyIndex") > client->index_before_boot);
}

static JsonObject *plugin_info(JsonNode *record, const char *role) {
  return sim_json_get_object(sim_json_get_object(sim_json_as_object(record), role),
                             SIM_PLUGIN_NAME);
}

static gboolean is_healthy_as(JsonNode *record, const char *role, const NomadRealTask *task) {
  JsonObject *info = plugin_info(record, role);
  return sim_json_get_flag(info, "Healthy") && sim_json_is(info, "AllocID", task->alloc_id);
}

static gboolean is_as_wanted(JsonNode *record, const char *role, const NomadRealClient *client,
                             const NomadRealPluginJob *job) {
  const NomadRealTask *task = nomad_real_tasks_running_plugin(client->tasks, job->part);
  if (!job->wanted)
    return task == NULL && !sim_json_get_flag(plugin_info(record, role), "Healthy");
  if (task == NULL)
    return sim_json_is(sim_json_as_object(record), "SchedulingEligibility", "ineligible");
  return g_strcmp0(task->alloc_id, job->outgoing) != 0 && is_healthy_as(record, role, task);
}

static gboolean has_plugin_as_wanted(JsonNode *record, gpointer data) {
  const NomadRealClient *client = data;
  const NomadRealPluginJob *controller =
      client->plugin.part == SIM_PART_WHOLE ? &client->plugin : &client->controller;
  return !is_in_reach(client) || (is_as_wanted(record, "CSINodePlugins", client, &client->plugin) &&
                                  is_as_wanted(record, "CSIControllerPlugins", client, controller));
}

static gboolean await(NomadRealClient *client, NodeTest test, SimDuration deadline,
                      const char *problem, GError **error) {
  g_autofree char *path = g_strconcat("/v1/node/", client->id, NULL);
  NomadRealGoal goal = {NOMAD_REAL_SERVER_PORT, path,   test, client, deadline,
                        client->agent,          problem};
  return nomad_real_api_await(client->cluster, &goal, error);
}

static gboolean await_agent(NomadRealClient *client, GError **error) {
  return await(client, has_joined, NODE_DEADLINE, "never became ready", error);
}

/* For what a scenario can keep from ever happening, so that reaching the deadline is no error. */
static gboolean await_or_note(NomadRealClient *client, NodeTest test, GError **error) {
  if (!await(client, test, STEP_DEADLINE, NULL, error))
    return FALSE;
  g_autofree char *path = g_strconcat("/v1/node/", client->id, NULL);
  g_autoptr(JsonNode) record = nomad_real_api_get(client->cluster, path, error);
  if (record != NULL && !test(record, client))
    sim_world_note(client->cluster->world, client->node, NULL,
                   "the step ends, though the node is not yet as it asks");
  return record != NULL;
}

/* A new leader gives five minutes to a node that it has never heard from. */
static gboolean await_absence(NomadRealClient *client, const SimStep *step, GError **error) {
  return step->until == SIM_UNTIL_OFF || await_or_note(client, is_down, error);
}

static gboolean await_return(NomadRealClient *client, GError **error) {
  return !client->node->up ||
         (nomad_real_await_reconnection(client, error) && await_agent(client, error) &&
          await_or_note(client, has_plugin_as_wanted, error));
}

gboolean nomad_real_await_first_boot(NomadRealClient *client, GError **error) {
  return await_agent(client, error) && await(client, has_plugin_as_wanted, NODE_DEADLINE,
                                             "never reported a healthy plugin", error);
}

gboolean nomad_real_await_node_status(NomadRealCluster *cluster, const SimStep *step,
                                      GError **error) {
  NomadRealClient *client =
      step->select.node != NULL ? nomad_real_client(cluster, step->select.node) : NULL;
  if (!nomad_real_api_await_leader(cluster, error))
    return FALSE;
  if (client == NULL)
    return TRUE;

  switch (step->verb) {
  case SIM_VERB_RESTART:
  case SIM_VERB_UPGRADE:
  case SIM_VERB_POWER_ON:
  case SIM_VERB_REBOOT:
    return await_agent(client, error) &&
           (step->until == SIM_UNTIL_AGENT || await_or_note(client, has_plugin_as_wanted, error));
  case SIM_VERB_PARTITION:
    return step->enable ? await_absence(client, step, error) : await_return(client, error);
  case SIM_VERB_ELIGIBLE:
    return !step->enable || await_or_note(client, has_plugin_as_wanted, error);
  case SIM_VERB_POWER_OFF:
    return await_absence(client, step, error);
  case SIM_VERB_DRAIN:
    return step->enable || await_or_note(client, has_plugin_as_wanted, error);
  case SIM_VERB_PLUGIN:
    return await_or_note(client, has_plugin_as_wanted, error);
  default:
    return TRUE;
  }
}
