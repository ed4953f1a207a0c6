#include "net/grpc/call.h"

/* Nomad keeps two streams open for each task. */
enum {
  MAX_STREAMS = 4096,
};

static gboolean is_request(const nghttp2_frame *frame) {
  return frame->hd.type == NGHTTP2_HEADERS && frame->headers.cat == NGHTTP2_HCAT_REQUEST;
}

static int on_begin_headers(nghttp2_session *session, const nghttp2_frame *frame, gpointer data) {
  if (is_request(frame))
    nghttp2_session_set_stream_user_data(session, frame->hd.stream_id,
                                         grpc_call_new(data, frame->hd.stream_id));
  return 0;
}

/* nghttp2 ends both strings with a NUL. */
static int on_header(nghttp2_session *session, const nghttp2_frame *frame, const guint8 *name,
                     size_t name_size G_GNUC_UNUSED, const guint8 *value,
                     size_t value_size G_GNUC_UNUSED, guint8 flags G_GNUC_UNUSED,
                     gpointer data G_GNUC_UNUSED) {
  GrpcCall *call = nghttp2_session_get_stream_user_data(session, frame->hd.stream_id);
  if (call != NULL && is_request(frame))
    grpc_call_on_header(call, (const char *)name, (const char *)value);
  return 0;
}

static int on_data(nghttp2_session *session, guint8 flags G_GNUC_UNUSED, gint32 stream,
                   const guint8 *chunk, size_t size, gpointer data G_GNUC_UNUSED) {
  GrpcCall *call = nghttp2_session_get_stream_user_data(session, stream);
  if (call != NULL)
    grpc_call_on_data(call, chunk, size);
  return 0;
}

static int on_frame(nghttp2_session *session, const nghttp2_frame *frame,
                    gpointer data G_GNUC_UNUSED) {
  GrpcCall *call = nghttp2_session_get_stream_user_data(session, frame->hd.stream_id);
  if (call == NULL || (frame->hd.type != NGHTTP2_HEADERS && frame->hd.type != NGHTTP2_DATA))
    return 0;
  if (is_request(frame))
    grpc_call_on_headers_end(call);
  if ((frame->hd.flags & NGHTTP2_FLAG_END_STREAM) != 0)
    grpc_call_on_request_end(call);
  return 0;
}

/* A response can end before its request has. The client is then told to stop sending. */
static int on_frame_sent(nghttp2_session *session, const nghttp2_frame *frame,
                         gpointer data G_GNUC_UNUSED) {
  if (frame->hd.type == NGHTTP2_HEADERS && (frame->hd.flags & NGHTTP2_FLAG_END_STREAM) != 0 &&
      nghttp2_session_get_stream_remote_close(session, frame->hd.stream_id) == 0)
    nghttp2_submit_rst_stream(session, NGHTTP2_FLAG_NONE, frame->hd.stream_id, NGHTTP2_NO_ERROR);
  return 0;
}

static int on_stream_close(nghttp2_session *session, gint32 stream, guint32 code G_GNUC_UNUSED,
                           gpointer data G_GNUC_UNUSED) {
  GrpcCall *call = nghttp2_session_get_stream_user_data(session, stream);
  if (call != NULL)
    grpc_call_free(call);
  return 0;
}

GrpcConnection *grpc_connection_new(SimSched *sched, const GrpcService *service,
                                    GrpcOutputFunc on_output, gpointer data) {
  GrpcConnection *connection = g_new(GrpcConnection, 1);
  *connection =
      (GrpcConnection){.sched = sched, .service = service, .on_output = on_output, .data = data};

  nghttp2_session_callbacks *callbacks = NULL;
  if (nghttp2_session_callbacks_new(&callbacks) != 0)
    g_error("out of memory");
  nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks, on_begin_headers);
  nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
  nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
  nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame);
  nghttp2_session_callbacks_set_on_frame_send_callback(callbacks, on_frame_sent);
  nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_stream_close);

  /* Older Go clients send the socket's path as the authority, which HTTP does not allow. */
  nghttp2_option *options = NULL;
  if (nghttp2_option_new(&options) != 0)
    g_error("out of memory");
  nghttp2_option_set_no_http_messaging(options, 1);
  if (nghttp2_session_server_new2(&connection->session, callbacks, connection, options) != 0)
    g_error("out of memory");
  nghttp2_option_del(options);
  nghttp2_session_callbacks_del(callbacks);

  nghttp2_settings_entry settings = {NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, MAX_STREAMS};
  nghttp2_submit_settings(connection->session, NGHTTP2_FLAG_NONE, &settings, 1);
  return connection;
}

void grpc_connection_free(GrpcConnection *connection) {
  if (connection == NULL)
    return;
  while (!g_queue_is_empty(&connection->calls))
    grpc_call_free(g_queue_peek_head(&connection->calls));
  nghttp2_session_del(connection->session);
  g_free(connection);
}

gboolean grpc_connection_receive(GrpcConnection *connection, const guint8 *bytes, gsize size) {
  return nghttp2_session_mem_recv(connection->session, bytes, size) >= 0;
}

gboolean grpc_connection_drain(GrpcConnection *connection, GByteArray *out) {
  return grpc_session_drain(connection->session, out);
}

void grpc_connection_go_away(GrpcConnection *connection, GByteArray *out) {
  nghttp2_session *session = connection->session;
  nghttp2_submit_goaway(session, NGHTTP2_FLAG_NONE,
                        nghttp2_session_get_last_proc_stream_id(session), NGHTTP2_NO_ERROR, NULL,
                        0);
  grpc_connection_drain(connection, out);
}
