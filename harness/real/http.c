#include "real/http.h"

#include <curl/curl.h>
#include <glib-unix.h>

#include "base/error.h"

struct RealHttp {
  SimSched *sched;
  CURLM *multi;
  guint timer;
  GHashTable *watches; /* Socket to the ID of its source. */
};

typedef struct {
  RealReply *reply;
  CURLcode result;
  SimCond done;
} Transfer;

void real_reply_free(RealReply *reply) {
  if (reply == NULL)
    return;
  g_string_free(reply->body, TRUE);
  g_free(reply);
}

static void advance(RealHttp *http, curl_socket_t fd, int events) {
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
  RealHttp *http = data;
  http->timer = 0;
  advance(http, CURL_SOCKET_TIMEOUT, 0);
  return G_SOURCE_REMOVE;
}

static int watch_socket(CURL *easy G_GNUC_UNUSED, curl_socket_t fd, int what, gpointer data,
                        gpointer socket_data G_GNUC_UNUSED) {
  RealHttp *http = data;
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
  RealHttp *http = data;
  g_clear_handle_id(&http->timer, g_source_remove);
  if (milliseconds >= 0)
    http->timer = g_timeout_add((guint)milliseconds, on_timer, http);
  return 0;
}

static void remove_watch(gpointer id) {
  g_source_remove(GPOINTER_TO_UINT(id));
}

RealHttp *real_http_new(SimSched *sched, GError **error) {
  CURLM *multi = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? curl_multi_init() : NULL;
  if (multi == NULL) {
    sim_fail(error, SIM_ERROR_FAILED, "cannot start libcurl");
    return NULL;
  }
  RealHttp *http = g_new(RealHttp, 1);
  *http = (RealHttp){.sched = sched, .multi = multi};
  http->watches = g_hash_table_new_full(NULL, NULL, NULL, remove_watch);
  curl_multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
  curl_multi_setopt(multi, CURLMOPT_SOCKETDATA, http);
  curl_multi_setopt(multi, CURLMOPT_TIMERFUNCTION, set_timer);
  curl_multi_setopt(multi, CURLMOPT_TIMERDATA, http);
  return http;
}

void real_http_free(RealHttp *http) {
  if (http == NULL)
    return;
  curl_multi_cleanup(http->multi);
  curl_global_cleanup();
  g_clear_handle_id(&http->timer, g_source_remove);
  g_hash_table_unref(http->watches);
  g_free(http);
}

static size_t on_body(char *bytes, size_t one G_GNUC_UNUSED, size_t size, gpointer data) {
  RealReply *reply = data;
  g_string_append_len(reply->body, bytes, (gssize)size);
  return size;
}

static size_t on_header(char *bytes, size_t one G_GNUC_UNUSED, size_t size, gpointer data) {
  static const char name[] = "X-Nomad-Index:";
  RealReply *reply = data;
  g_autofree char *line = g_strndup(bytes, size);
  if (g_ascii_strncasecmp(line, name, strlen(name)) == 0)
    reply->index = g_ascii_strtoull(line + strlen(name), NULL, 10);
  return size;
}

static void prepare(CURL *easy, Transfer *transfer, const char *method, const char *url,
                    const char *body) {
  curl_easy_setopt(easy, CURLOPT_URL, url);
  curl_easy_setopt(easy, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(easy, CURLOPT_PROXY, "");
  curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, method);
  if (body != NULL)
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, body);
  /* On a reused connection that breaks, libcurl would send an operator's request again. */
  curl_easy_setopt(easy, CURLOPT_FRESH_CONNECT, (long)!g_str_equal(method, "GET"));
  curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer->reply);
  curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer->reply);
}

RealReply *real_http_request(RealHttp *http, const char *method, guint port, const char *path,
                             const char *body, SimDuration timeout, GError **error) {
  g_autofree char *url = g_strdup_printf("http://127.0.0.1:%u%s", port, path);
  g_autoptr(RealReply) reply = g_new0(RealReply, 1);
  reply->body = g_string_new(NULL);
  Transfer transfer = {.reply = reply};

  CURL *easy = curl_easy_init();
  prepare(easy, &transfer, method, url, body);
  curl_multi_add_handle(http->multi, easy);
  SimWake wake = sim_cond_wait(http->sched, &transfer.done, timeout);
  curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &reply->status);
  curl_multi_remove_handle(http->multi, easy);
  curl_easy_cleanup(easy);

  if (wake == SIM_WOKEN && transfer.result == CURLE_OK)
    return g_steal_pointer(&reply);
  sim_fail(error, wake == SIM_CANCELLED ? SIM_ERROR_CANCELLED : SIM_ERROR_FAILED, "%s %s: %s",
           method, path, wake == SIM_WOKEN ? curl_easy_strerror(transfer.result) : "no answer");
  return NULL;
}
