#include "systems/kubernetes/real/api.h"

#include "base/error.h"

#define NOT_FOUND "NotFound"

enum {
  HTTP_FIRST_FAILURE = 300,
  HTTP_SERVER_ERROR = 500,
};

JsonObject *kube_json(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  JsonObject *object = sim_json_parse(g_strdelimit(text, "'", '"'));
  g_assert(object != NULL);
  return object;
}

/* The server makes its own certificate, and nothing else can listen on this loopback. */
static SimHttpReply *request(KubeCluster *cluster, const char *path, SimHttpRequest request,
                             GError **error) {
  g_autofree char *url = g_strdup_printf("https://127.0.0.1:%u%s", KUBE_API_PORT, path);
  const char *headers[] = {"Authorization: Bearer " KUBE_TOKEN,
                           g_str_equal(request.method, "PATCH")
                               ? "Content-Type: application/merge-patch+json"
                               : "Content-Type: application/json",
                           NULL};
  request.url = url;
  request.headers = headers;
  request.timeout = SIM_FOREVER;
  request.trusts_any_certificate = TRUE;
  return sim_http_request(cluster->http, &request, error);
}

JsonObject *kube_api_ask(KubeCluster *cluster, const char *method, const char *path,
                         JsonObject *body, GError **error) {
  g_autofree char *text = body != NULL ? sim_json_format(body) : NULL;
  g_autoptr(SimHttpReply) reply =
      request(cluster, path, (SimHttpRequest){method, .body = text}, error);
  if (reply == NULL)
    return NULL;
  g_autoptr(JsonObject) answer = sim_json_parse(reply->body->str);
  if (answer != NULL && reply->status < HTTP_FIRST_FAILURE)
    return g_steal_pointer(&answer);

  if (answer != NULL && reply->status < HTTP_SERVER_ERROR) {
    sim_fail(error, SIM_ERROR_REFUSED, "%s: %s", sim_json_get_text(answer, "reason"),
             sim_json_get_text(answer, "message"));
  } else {
    g_autofree char *problem = g_strdup_printf("answered %s %s with status %ld (%s)", method, path,
                                               reply->status, sim_json_get_text(answer, "message"));
    sim_program_fail(cluster->api_server->program, error, problem);
  }
  return NULL;
}

gboolean kube_api_send(KubeCluster *cluster, const char *method, const char *path, JsonObject *body,
                       GError **error) {
  g_autoptr(JsonObject) taken = body;
  g_autoptr(JsonObject) answer = kube_api_ask(cluster, method, path, taken, error);
  return answer != NULL;
}

gboolean kube_is_not_found(const GError *error) {
  return g_error_matches(error, SIM_ERROR, SIM_ERROR_REFUSED) &&
         g_str_has_prefix(error->message, NOT_FOUND ":");
}

gboolean kube_api_has(KubeCluster *cluster, const char *path) {
  g_autoptr(SimHttpReply) reply = request(cluster, path, (SimHttpRequest){"GET"}, NULL);
  return reply != NULL && reply->status < HTTP_FIRST_FAILURE;
}

void kube_api_stream(KubeCluster *cluster, const char *path, SimHttpLineFunc on_line,
                     gpointer data) {
  sim_http_reply_free(
      request(cluster, path, (SimHttpRequest){"GET", .on_line = on_line, .data = data}, NULL));
}
