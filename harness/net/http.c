#include "net/http.h"

#include <curl/curl.h>
#include <glib-unix.h>

#include "base/error.h"

struct SimHttp {
  SimSched *sched;
  CURLM *multi;
  guint timer;
  GHashTable *watches; /* Socket to the ID of its source. */
};

typedef struct {
  const SimHttpRequest *request;
  SimHttpReply *reply;
  CURLcode result;
  SimCond done;
} Transfer;

void sim_http_reply_free(SimHttpReply *reply) {
  if (reply == NULL)
    return;
  g_string_free(reply->body, TRUE);
  g_hash_table_unref(reply->headers);
  g_free(reply);
}

static void advance(SimHttp *http, curl_socket_t fd, int events) {
  int count = 0;
  curl_multi_socket_action(http->multi, fd, events, &count);

  const CURLMsg *message = NULL;
  while ((message = curl_multi_info_read(http->multi, &count)) != NULL) {
    Transfer *transfer = NULL;
    curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
    transfer->result = message->data.result;
    sim_cond_signal(&transfer->done);
  }
}

static gboolean on_ready(int fd, GIOCondition condition, gpointer data) {
  advance(data, fd,
          ((condition & ~G_IO_OUT) != 0 ? CURL_CSELECT_IN : 0) |
              ((condition & G_IO_OUT) != 0 ? CURL_CSELECT_OUT : 0));
  return G_SOURCE_CONTINUE;
}

static gboolean on_timer(gpointer data) {
  SimHttp *http = data;
  http->timer = 0;
  advance(http, CURL_SOCKET_TIMEOUT, 0);
  return G_SOURCE_REMOVE;
}

static int watch_socket(CURL *easy G_GNUC_UNUSED, curl_socket_t fd, int what, gpointer data,
                        gpointer socket_data G_GNUC_UNUSED) {
  SimHttp *http = data;
  g_hash_table_remove(http->watches, GINT_TO_POINTER(fd));
  if (what == CURL_POLL_REMOVE)
    return 0;
  GIOCondition condition =
      ((what & CURL_POLL_IN) != 0 ? G_IO_IN : 0) | ((what & CURL_POLL_OUT) != 0 ? G_IO_OUT : 0);
  g_hash_table_insert(http->watches, GINT_TO_POINTER(fd),
                      GUINT_TO_POINTER(g_unix_fd_add(fd, condition, on_ready, http)));
  return 0;
}

static int set_timer(CURLM *multi G_GNUC_UNUSED, long milliseconds, gpointer data) {
  SimHttp *http = data;
  g_clear_handle_id(&http->timer, g_source_remove);
  if (milliseconds >= 0)
    http->timer = g_timeout_add((guint)milliseconds, on_timer, http);
  return 0;
}

static void remove_watch(gpointer id) {
  g_source_remove(GPOINTER_TO_UINT(id));
}

SimHttp *sim_http_new(SimSched *sched, GError **error) {
  CURLM *multi = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? curl_multi_init() : NULL;
  if (multi == NULL) {
    sim_fail(error, SIM_ERROR_FAILED, "cannot start libcurl");
    return NULL;
  }
  SimHttp *http = g_new(SimHttp, 1);
  *http = (SimHttp){.sched = sched, .multi = multi};
  http->watches = g_hash_table_new_full(NULL, NULL, NULL, remove_watch);
  curl_multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
  curl_multi_setopt(multi, CURLMOPT_SOCKETDATA, http);
  curl_multi_setopt(multi, CURLMOPT_TIMERFUNCTION, set_timer);
  curl_multi_setopt(multi, CURLMOPT_TIMERDATA, http);
  return http;
}

void sim_http_free(SimHttp *http) {
  if (http == NULL)
    return;
  curl_multi_cleanup(http->multi);
  curl_global_cleanup();
  g_clear_handle_id(&http->timer, g_source_remove);
  g_hash_table_unref(http->watches);
  g_free(http);
}

static size_t on_body(char *bytes, size_t one G_GNUC_UNUSED, size_t size, gpointer data) {
  const Transfer *transfer = data;
  const SimHttpRequest *request = transfer->request;
  GString *body = g_string_append_len(transfer->reply->body, bytes, (gssize)size);
  char *end = NULL;
  while (request->on_line != NULL && (end = memchr(body->str, '\n', body->len)) != NULL) {
    *end = '\0';
    request->on_line(request->data, body->str);
    g_string_erase(body, 0, end + 1 - body->str);
  }
  return size;
}

static size_t on_header(char *bytes, size_t one G_GNUC_UNUSED, size_t size, gpointer data) {
  SimHttpReply *reply = data;
  g_autofree char *line = g_strndup(bytes, size);
  char *colon = strchr(line, ':');
  if (colon != NULL)
    g_hash_table_insert(reply->headers, g_ascii_strdown(line, colon - line),
                        g_strdup(g_strstrip(colon + 1)));
  return size;
}

static void prepare(CURL *easy, Transfer *transfer, const SimHttpRequest *request) {
  curl_easy_setopt(easy, CURLOPT_URL, request->url);
  curl_easy_setopt(easy, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(easy, CURLOPT_PROXY, "");
  curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
  if (request->trusts_any_certificate) {
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYPEER, 0L);
    curl_easy_setopt(easy, CURLOPT_SSL_VERIFYHOST, 0L);
  }
  curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
  if (request->body != NULL)
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, request->body);
  /* On a reused connection that breaks, libcurl would send an operator's request again. */
  curl_easy_setopt(easy, CURLOPT_FRESH_CONNECT, (long)!g_str_equal(request->method, "GET"));
  curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
  curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer->reply);
}

SimHttpReply *sim_http_request(SimHttp *http, const SimHttpRequest *request, GError **error) {
  g_autoptr(SimHttpReply) reply = g_new0(SimHttpReply, 1);
  reply->body = g_string_new(NULL);
  reply->headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Transfer transfer = {request, reply};

  struct curl_slist *headers = NULL;
  for (const char *const *line = request->headers; line != NULL && *line != NULL; line++)
    headers = curl_slist_append(headers, *line);

  CURL *easy = curl_easy_init();
  prepare(easy, &transfer, request);
  curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
  curl_multi_add_handle(http->multi, easy);
  SimWake wake = sim_cond_wait(http->sched, &transfer.done, request->timeout);
  curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &reply->status);
  curl_multi_remove_handle(http->multi, easy);
  curl_easy_cleanup(easy);
  curl_slist_free_all(headers);

  if (wake == SIM_WOKEN && transfer.result == CURLE_OK)
    return g_steal_pointer(&reply);
  sim_fail(error, wake == SIM_CANCELLED ? SIM_ERROR_CANCELLED : SIM_ERROR_FAILED, "%s %s: %s",
           request->method, request->url,
           wake == SIM_WOKEN ? curl_easy_strerror(transfer.result) : "no answer");
  return NULL;
}
