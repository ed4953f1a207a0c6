#include "systems/nomad/real/api.h"

#include "base/error.h"
#include "process/load_deadline.h"
#include "systems/nomad/real/names.h"

#define RETRY_INTERVAL (100 * SIM_MILLISECOND)
#define READ_TIMEOUT (20 * SIM_SECOND)
#define READ_DEADLINE (40 * SIM_SECOND)

enum {
  HTTP_OK = 200,
  HTTP_NOT_FOUND = 404,
};

char *nomad_real_api_path(const char *prefix, const char *name, const char *suffix,
                          const char *namespace) {
  GString *path = g_string_new(prefix);
  g_string_append_uri_escaped(g_string_append_c(path, '/'), name, NULL, FALSE);
  if (suffix != NULL)
    g_string_append_printf(path, "/%s", suffix);
  g_string_append_uri_escaped(g_string_append(path, "?namespace="), namespace, NULL, FALSE);
  return g_string_free(path, FALSE);
}

/* Nomad lays out a list of errors over several lines. */
static char *on_one_line(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GRegex) breaks = g_regex_new("\\s*\\n[\\s*]*", 0, 0, NULL);
  return g_regex_replace_literal(breaks, g_strstrip(valid), -1, 0, " ", 0, NULL);
}

static SimHttpReply *request(NomadRealCluster *cluster, const char *method, guint port,
                             const char *path, const char *body, SimDuration timeout) {
  g_autofree char *url = g_strdup_printf("http://127.0.0.1:%u%s", port, path);
  return sim_http_request(cluster->http,
                          &(SimHttpRequest){method, url, .body = body, .timeout = timeout}, NULL);
}

static guint64 index_of(const SimHttpReply *reply) {
  const char *index = reply != NULL ? g_hash_table_lookup(reply->headers, "x-nomad-index") : NULL;
  return index != NULL ? g_ascii_strtoull(index, NULL, 10) : 0;
}

gboolean nomad_real_api_await_leader(NomadRealCluster *cluster, GError **error) {
  if (sim_mutex_lock(cluster->sched, &cluster->server_turn, SIM_FOREVER) != SIM_WOKEN)
    return nomad_real_cancelled(error);
  sim_mutex_unlock(&cluster->server_turn);
  return TRUE;
}

gboolean nomad_real_api_send(NomadRealCluster *cluster, const char *method, const char *path,
                             JsonObject *body, GError **error) {
  if (!nomad_real_api_await_leader(cluster, error))
    return FALSE;

  g_autofree char *text = body != NULL ? sim_json_format(body) : NULL;
  g_autoptr(SimHttpReply) reply =
      request(cluster, method, NOMAD_REAL_SERVER_PORT, path, text, SIM_FOREVER);
  if (sim_cancelled(cluster->sched))
    return nomad_real_cancelled(error);
  if (reply == NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "the server went away before it answered");
  if (reply->status == HTTP_OK)
    return TRUE;
  g_autofree char *message = on_one_line(reply->body->str);
  return sim_fail(error, SIM_ERROR_REFUSED, "%s", message);
}

/* With an `index` the agent answers only when something has changed since, which is what keeps a
 * long wait cheap. Returns NULL if there is no answer for now. */
static JsonNode *poll_once(NomadRealCluster *cluster, const NomadRealGoal *goal, guint64 *index) {
  g_autofree char *path =
      *index == 0 ? g_strdup(goal->path)
                  : g_strdup_printf("%s%cwait=1s&index=%" G_GUINT64_FORMAT, goal->path,
                                    strchr(goal->path, '?') != NULL ? '&' : '?', *index);
  g_autoptr(SimHttpReply) reply = request(cluster, "GET", goal->port, path, NULL, READ_TIMEOUT);
  *index = index_of(reply);
  if (reply != NULL && reply->status == HTTP_NOT_FOUND)
    return json_node_new(JSON_NODE_NULL);
  return reply != NULL && reply->status == HTTP_OK ? json_from_string(reply->body->str, NULL)
                                                   : NULL;
}

static JsonNode *await(NomadRealCluster *cluster, const NomadRealGoal *goal, GError **error) {
  SimLoadDeadline deadline = sim_load_deadline(cluster->sched, goal->deadline);
  guint64 index = 0;
  do {
    g_autoptr(JsonNode) answer = poll_once(cluster, goal, &index);
    if (answer != NULL && (goal->is_reached == NULL || goal->is_reached(answer, goal->data)))
      return g_steal_pointer(&answer);
    if (!sim_sleep(cluster->sched, RETRY_INTERVAL)) {
      nomad_real_cancelled(error);
      return NULL;
    }
  } while (!sim_load_deadline_has_passed(&deadline));

  if (goal->problem == NULL)
    return json_node_new(JSON_NODE_NULL);
  sim_program_fail(goal->agent->program, error, goal->problem);
  return NULL;
}

gboolean nomad_real_api_await(NomadRealCluster *cluster, const NomadRealGoal *goal,
                              GError **error) {
  g_autoptr(JsonNode) answer = await(cluster, goal, error);
  return answer != NULL;
}

JsonNode *nomad_real_api_get(NomadRealCluster *cluster, const char *path, GError **error) {
  if (cluster->has_no_quorum &&
      sim_cond_wait(cluster->sched, &cluster->has_quorum, SIM_FOREVER) != SIM_WOKEN) {
    nomad_real_cancelled(error);
    return NULL;
  }
  NomadRealGoal goal = {NOMAD_REAL_SERVER_PORT, path, .deadline = READ_DEADLINE,
                        .agent = cluster->server, .problem = "stopped answering"};
  return await(cluster, &goal, error);
}
