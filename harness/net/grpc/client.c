#include "net/grpc/client.h"

#include <glib-unix.h>

#include "net/grpc/transport.h"

struct GrpcClient {
  int fd; /* -1 once the connection has ended. */
  guint watch;
  GIOCondition watching;
  nghttp2_session *session;
  GByteArray *unsent;
  GQueue streams;
};

typedef struct {
  GrpcExchange exchange;
  GrpcClient *client; /* NULL once it has ended. */
  gint32 id;
  GList link;
  GByteArray *unsent;
  GByteArray *body;
  gboolean has_status;
  GrpcStatus flaw; /* Of the body. */
} Stream;

static void end(Stream *stream, GrpcStatus status) {
  GrpcExchange *exchange = &stream->exchange;
  if (status.code != SIM_CODE_OK) {
    exchange->code = status.code;
    g_free(exchange->message);
    exchange->message = g_strdup(status.message);
  } else if (exchange->code != SIM_CODE_OK && exchange->message == NULL) {
    exchange->message = g_strdup("");
  }
  nghttp2_session_set_stream_user_data(stream->client->session, stream->id, NULL);
  g_queue_unlink(&stream->client->streams, &stream->link);
  stream->client = NULL;
  exchange->ended = TRUE;
  sim_cond_broadcast(&exchange->end);
}

static void cut_off(Stream *stream) {
  stream->exchange.cut_off = TRUE;
  end(stream, (GrpcStatus){SIM_CODE_UNAVAILABLE, "the connection ended before the answer"});
}

static void disconnect(GrpcClient *client) {
  while (!g_queue_is_empty(&client->streams))
    cut_off(g_queue_peek_head(&client->streams));
  g_clear_handle_id(&client->watch, g_source_remove);
  if (client->fd >= 0)
    close(client->fd);
  client->fd = -1;
}

static void take_status(Stream *stream, const char *text) {
  guint64 code = SIM_CODE_UNKNOWN;
  g_ascii_string_to_unsigned(text, 10, SIM_CODE_OK, SIM_CODE_UNAUTHENTICATED, &code, NULL);
  stream->exchange.code = (SimCode)code;
  stream->has_status = TRUE;
}

static int on_header(nghttp2_session *session, const nghttp2_frame *frame, const guint8 *name,
                     size_t name_size G_GNUC_UNUSED, const guint8 *value,
                     size_t value_size G_GNUC_UNUSED, guint8 flags G_GNUC_UNUSED,
                     gpointer data G_GNUC_UNUSED) {
  Stream *stream = nghttp2_session_get_stream_user_data(session, frame->hd.stream_id);
  if (stream != NULL && g_str_equal(name, "grpc-status"))
    take_status(stream, (const char *)value);
  if (stream != NULL && g_str_equal(name, "grpc-message") && stream->exchange.message == NULL)
    stream->exchange.message = grpc_message_unescape((const char *)value);
  return 0;
}

static int on_data(nghttp2_session *session, guint8 flags G_GNUC_UNUSED, gint32 id,
                   const guint8 *chunk, size_t size, gpointer data G_GNUC_UNUSED) {
  Stream *stream = nghttp2_session_get_stream_user_data(session, id);
  if (stream != NULL && stream->flaw.code == SIM_CODE_OK)
    stream->flaw = grpc_frame_receive(stream->body, chunk, size, NULL);
  return 0;
}

static int on_stream_close(nghttp2_session *session, gint32 id, guint32 code G_GNUC_UNUSED,
                           gpointer data G_GNUC_UNUSED) {
  Stream *stream = nghttp2_session_get_stream_user_data(session, id);
  if (stream == NULL)
    return 0;
  if (!stream->has_status) {
    cut_off(stream);
    return 0;
  }
  GrpcExchange *exchange = &stream->exchange;
  if (exchange->code == SIM_CODE_OK && stream->flaw.code == SIM_CODE_OK)
    exchange->response = grpc_frame_contents(stream->body);
  gboolean is_malformed = exchange->code == SIM_CODE_OK && exchange->response == NULL;
  end(stream, (GrpcStatus){is_malformed ? SIM_CODE_INTERNAL : SIM_CODE_OK,
                           "the answer is not one uncompressed message of at most 4 MiB"});
  return 0;
}

static ssize_t read_request(nghttp2_session *session, gint32 id, guint8 *buffer, size_t room,
                            guint32 *flags, nghttp2_data_source *source G_GNUC_UNUSED,
                            gpointer data G_GNUC_UNUSED) {
  Stream *stream = nghttp2_session_get_stream_user_data(session, id);
  if (stream == NULL)
    return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
  guint size = (guint)MIN(room, stream->unsent->len);
  memcpy(buffer, stream->unsent->data, size);
  g_byte_array_remove_range(stream->unsent, 0, size);
  if (stream->unsent->len == 0)
    *flags |= NGHTTP2_DATA_FLAG_EOF;
  return size;
}

static gboolean on_ready(int fd, GIOCondition condition, gpointer data);

static void flush(GrpcClient *client) {
  gboolean open = grpc_session_drain(client->session, client->unsent);
  if (!open || !grpc_socket_write(client->fd, client->unsent)) {
    disconnect(client);
    return;
  }
  GIOCondition wanted = client->unsent->len > 0 ? G_IO_IN | G_IO_OUT : G_IO_IN;
  if (client->watching == wanted)
    return;
  g_clear_handle_id(&client->watch, g_source_remove);
  client->watching = wanted;
  client->watch = g_unix_fd_add(client->fd, wanted, on_ready, client);
}

static gboolean on_ready(int fd, GIOCondition condition, gpointer data) {
  GrpcClient *client = data;
  if ((condition & ~G_IO_OUT) != 0 && !grpc_session_read(client->session, fd))
    disconnect(client);
  else
    flush(client);
  return G_SOURCE_CONTINUE;
}

static nghttp2_session *new_session(void) {
  nghttp2_session *session = NULL;
  nghttp2_session_callbacks *callbacks = NULL;
  if (nghttp2_session_callbacks_new(&callbacks) != 0)
    g_error("out of memory");
  nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
  nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
  nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_stream_close);
  if (nghttp2_session_client_new(&session, callbacks, NULL) != 0)
    g_error("out of memory");
  nghttp2_session_callbacks_del(callbacks);
  nghttp2_submit_settings(session, NGHTTP2_FLAG_NONE, NULL, 0);
  return session;
}

GrpcClient *grpc_client_connect(const char *path) {
  int fd = grpc_socket_connect(path);
  if (fd < 0)
    return NULL;
  GrpcClient *client = g_new(GrpcClient, 1);
  *client = (GrpcClient){.fd = fd, .session = new_session(), .unsent = g_byte_array_new()};
  return client;
}

void grpc_client_free(GrpcClient *client) {
  if (client == NULL)
    return;
  disconnect(client);
  nghttp2_session_del(client->session);
  g_byte_array_unref(client->unsent);
  g_free(client);
}

gboolean grpc_client_is_open(const GrpcClient *client) {
  return client->fd >= 0 && nghttp2_session_check_request_allowed(client->session);
}

GrpcExchange *grpc_client_call(GrpcClient *client, const char *method, GBytes *request) {
  Stream *stream = g_new(Stream, 1);
  *stream = (Stream){.client = client,
                     .link.data = stream,
                     .unsent = g_byte_array_new(),
                     .body = g_byte_array_new()};
  g_queue_push_tail_link(&client->streams, &stream->link);
  grpc_frame_append(stream->unsent, request);

  nghttp2_nv headers[] = {grpc_header(":method", "POST"),
                          grpc_header(":scheme", "http"),
                          grpc_header(":authority", "localhost"),
                          grpc_header(":path", method),
                          grpc_header("content-type", "application/grpc"),
                          grpc_header("te", "trailers")};
  nghttp2_data_provider body = {.read_callback = read_request};
  if (client->fd >= 0)
    stream->id = nghttp2_submit_request(client->session, NULL, headers, G_N_ELEMENTS(headers),
                                        &body, stream);
  if (stream->id > 0)
    flush(client);
  else
    cut_off(stream);
  return &stream->exchange;
}

void grpc_exchange_free(GrpcExchange *exchange) {
  Stream *stream = (Stream *)exchange;
  if (stream == NULL)
    return;
  if (stream->client != NULL)
    cut_off(stream);
  g_clear_pointer(&exchange->response, g_bytes_unref);
  g_free(exchange->message);
  g_byte_array_unref(stream->unsent);
  g_byte_array_unref(stream->body);
  g_free(stream);
}
