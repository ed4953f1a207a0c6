#include "systems/nomad/real/server.h"

#include "systems/nomad/real/api.h"
#include "systems/nomad/real/client.h"
#include "systems/nomad/real/config.h"
#include "systems/nomad/real/names.h"

/* An election takes a second or two. */
#define START_DEADLINE (15 * SIM_SECOND)
#define RECONNECT_DEADLINE (60 * SIM_SECOND)

static gboolean names_leader(JsonNode *answer, gpointer data G_GNUC_UNUSED) {
  return json_node_get_value_type(answer) == G_TYPE_STRING && *json_node_get_string(answer) != '\0';
}

/* A client that registers before there is a key waits 15 s or more to try again. */
static gboolean has_key_or_no_keyring(JsonNode *answer, gpointer data G_GNUC_UNUSED) {
  return !JSON_NODE_HOLDS_ARRAY(answer) || json_array_get_length(json_node_get_array(answer)) > 0;
}

static gboolean is_object(JsonNode *answer, gpointer data G_GNUC_UNUSED) {
  return JSON_NODE_HOLDS_OBJECT(answer);
}

gboolean nomad_real_server_start(NomadRealCluster *cluster, GError **error) {
  NomadRealGoal leader = {NOMAD_REAL_SERVER_PORT, "/v1/status/leader", names_leader,        NULL,
                          START_DEADLINE,         cluster->server,     "never became ready"};
  NomadRealGoal keyring = leader;
  keyring.path = "/v1/operator/keyring/keys";
  keyring.is_reached = has_key_or_no_keyring;
  /* Unlike those two, this waits until the leader has replayed its log and taken up its duties. */
  NomadRealGoal duties = leader;
  duties.path = "/v1/namespace/default";
  duties.is_reached = is_object;

  return nomad_real_agent_start(cluster->server, cluster->server_binary->path, error) &&
         nomad_real_api_await(cluster, &leader, error) &&
         nomad_real_api_await(cluster, &duties, error) &&
         nomad_real_api_await(cluster, &keyring, error);
}

/* Any call that gets through ends a client's back-off, and the server can call it once it has been
 * heard from. */
gboolean nomad_real_await_reconnection(NomadRealClient *client, GError **error) {
  NomadRealGoal outward = {
      client->port,  "/v1/status/leader",          names_leader, NULL, RECONNECT_DEADLINE,
      client->agent, "did not find the new leader"};
  g_autofree char *path = g_strconcat("/v1/client/stats?node_id=", client->id, NULL);
  NomadRealGoal inward = outward;
  inward.port = NOMAD_REAL_SERVER_PORT;
  inward.path = path;
  inward.is_reached = is_object;
  return nomad_real_api_await(client->cluster, &outward, error) &&
         nomad_real_api_await(client->cluster, &inward, error);
}

static gboolean kill_server(NomadRealCluster *cluster, GError **error) {
  sim_program_kill(cluster->server->program);
  return sim_program_wait(cluster->server->program, SIM_FOREVER) == SIM_WOKEN ||
         nomad_real_cancelled(error);
}

static gboolean lead_again(NomadRealCluster *cluster, GError **error) {
  if (!nomad_real_server_start(cluster, error))
    return FALSE;
  cluster->has_no_quorum = FALSE;
  sim_cond_broadcast(&cluster->has_quorum);
  SIM_EACH (client, cluster->clients)
    if (client->node->up && !client->node->partitioned &&
        !nomad_real_await_reconnection(client, error))
      return FALSE;
  return TRUE;
}

static void regain_quorum(gpointer data) {
  NomadRealCluster *cluster = data;
  GError *error = NULL;
  gboolean leads = kill_server(cluster, &error) &&
                   nomad_real_config_write_peers(cluster->server->dir, FALSE, &error) &&
                   lead_again(cluster, &error);
  if (!leads && !sim_cancelled(cluster->sched))
    sim_sched_abort(cluster->sched, g_steal_pointer(&error));
  g_clear_error(&error);
  sim_mutex_unlock(&cluster->server_turn);
}

/* A server that waits for the vote of an absent peer answers as those without a leader do. It keeps
 * the turn until it has one. */
static gboolean lose_quorum(NomadRealCluster *cluster, SimDuration down, GError **error) {
  SIM_EACH (client, cluster->clients)
    if (!nomad_real_client_note_index(client, error))
      return FALSE;
  cluster->has_no_quorum = TRUE;
  if (!kill_server(cluster, error) ||
      !nomad_real_config_write_peers(cluster->server->dir, TRUE, error) ||
      !nomad_real_agent_start(cluster->server, cluster->server_binary->path, error))
    return FALSE;
  sim_spawn_after(cluster->timers, down, regain_quorum, cluster, NULL);
  return TRUE;
}

static gboolean restart(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  if (step->server)
    cluster->server_binary = nomad_real_find_binary(cluster, &step->to, error);
  return cluster->server_binary != NULL && kill_server(cluster, error) &&
         lead_again(cluster, error);
}

gboolean nomad_real_fail_over(NomadRealCluster *cluster, const SimStep *step, GError **error) {
  if (sim_mutex_lock(cluster->sched, &cluster->server_turn, SIM_FOREVER) != SIM_WOKEN)
    return nomad_real_cancelled(error);
  if (step->duration > 0)
    return lose_quorum(cluster, step->duration, error);
  gboolean done = restart(cluster, step, error);
  sim_mutex_unlock(&cluster->server_turn);
  return done;
}

gboolean nomad_real_collect_garbage(NomadRealCluster *cluster, const SimStep *step G_GNUC_UNUSED,
                                    GError **error) {
  return nomad_real_api_send(cluster, "PUT", "/v1/system/gc", NULL, error);
}
