#include "net/grpc/call.h"

struct GrpcCall {
  GrpcConnection *connection;
  gint32 stream;
  GList link;
  SimScope *scope; /* The handler, and the deadline's timer. */

  char *path;
  char *timeout;
  char *encoding;
  gboolean is_grpc;
  const GrpcMethod *method;
  GByteArray *body;
  ProtobufCMessage *request;

  gboolean responding; /* The response's headers have been submitted. */
  gboolean ended;
  GByteArray *unsent;
  SimCode code;
  char *message;
};

GrpcCall *grpc_call_new(GrpcConnection *connection, gint32 stream) {
  GrpcCall *call = g_new0(GrpcCall, 1);
  call->connection = connection;
  call->stream = stream;
  call->link.data = call;
  call->scope = sim_scope_new(connection->sched);
  call->body = g_byte_array_new();
  call->unsent = g_byte_array_new();
  g_queue_push_tail_link(&connection->calls, &call->link);
  return call;
}

void grpc_call_free(GrpcCall *call) {
  call->ended = TRUE;
  g_queue_unlink(&call->connection->calls, &call->link);
  sim_scope_free(call->scope);
  if (call->request != NULL)
    protobuf_c_message_free_unpacked(call->request, NULL);
  g_byte_array_unref(call->body);
  g_byte_array_unref(call->unsent);
  g_free(call->path);
  g_free(call->timeout);
  g_free(call->encoding);
  g_free(call->message);
  g_free(call);
}

const char *grpc_call_path(const GrpcCall *call) {
  return call->path;
}

GBytes *grpc_call_encoded_request(const GrpcCall *call) {
  return grpc_frame_contents(call->body);
}

static void submit_trailers(GrpcCall *call) {
  g_autofree char *code = g_strdup_printf("%u", call->code);
  g_autofree char *message = grpc_message_escape(call->message != NULL ? call->message : "");
  nghttp2_nv trailers[] = {grpc_header("grpc-status", code), grpc_header("grpc-message", message)};
  nghttp2_submit_trailer(call->connection->session, call->stream, trailers,
                         call->message != NULL ? 2 : 1);
}

static ssize_t read_response(nghttp2_session *session G_GNUC_UNUSED, gint32 stream G_GNUC_UNUSED,
                             guint8 *buffer, size_t room, guint32 *flags,
                             nghttp2_data_source *source, gpointer data G_GNUC_UNUSED) {
  GrpcCall *call = source->ptr;
  guint size = (guint)MIN(room, call->unsent->len);
  if (size == 0 && !call->ended)
    return NGHTTP2_ERR_DEFERRED;
  if (size > 0) {
    memcpy(buffer, call->unsent->data, size);
    g_byte_array_remove_range(call->unsent, 0, size);
  }
  if (call->ended && call->unsent->len == 0) {
    *flags |= NGHTTP2_DATA_FLAG_EOF | NGHTTP2_DATA_FLAG_NO_END_STREAM;
    submit_trailers(call);
  }
  return size;
}

/* Tells nghttp2 that the response has grown. It fails only for a stream that is closing. */
static void respond(GrpcCall *call) {
  GrpcConnection *connection = call->connection;
  if (call->responding) {
    nghttp2_session_resume_data(connection->session, call->stream);
  } else {
    nghttp2_nv headers[] = {grpc_header(":status", call->is_grpc ? "200" : "415"),
                            grpc_header("content-type", "application/grpc"),
                            grpc_header("grpc-accept-encoding", GRPC_IDENTITY_ENCODING)};
    nghttp2_data_provider body = {.source.ptr = call, .read_callback = read_response};
    nghttp2_submit_response(connection->session, call->stream, headers, G_N_ELEMENTS(headers),
                            &body);
    call->responding = TRUE;
  }
  if (connection->on_output != NULL)
    connection->on_output(connection->data);
}

void grpc_call_send(GrpcCall *call, const ProtobufCMessage *message) {
  if (call->ended)
    return;
  grpc_frame_pack(call->unsent, message);
  respond(call);
}

void grpc_call_send_encoded(GrpcCall *call, GBytes *message) {
  if (call->ended)
    return;
  grpc_frame_append(call->unsent, message);
  respond(call);
}

static void end(GrpcCall *call) {
  if (call->ended)
    return;
  call->ended = TRUE;
  respond(call);
}

void grpc_call_fail(GrpcCall *call, SimCode code, const char *format, ...) {
  /* Messages quote the request, and clients drop a connection whose headers are too large. */
  const gsize longest = 2048;
  if (call->ended)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  call->message = g_utf8_make_valid(message, (gssize)MIN(strlen(message), longest));
  call->code = code;
  end(call);
}

static gboolean check(GrpcCall *call, GrpcStatus status) {
  if (status.code != SIM_CODE_OK)
    grpc_call_fail(call, status.code, "%s", status.message);
  return status.code == SIM_CODE_OK;
}

void grpc_call_on_header(GrpcCall *call, const char *name, const char *value) {
  if (g_str_equal(name, ":path") && call->path == NULL)
    call->path = g_strdup(value);
  else if (g_str_equal(name, "grpc-timeout") && call->timeout == NULL)
    call->timeout = g_strdup(value);
  else if (g_str_equal(name, "grpc-encoding") && call->encoding == NULL)
    call->encoding = g_strdup(value);
  else if (g_str_equal(name, "content-type"))
    call->is_grpc = g_str_has_prefix(value, "application/grpc");
}

static const GrpcMethod *find_method(const GrpcService *service, const char *path) {
  for (const GrpcMethod *const *table = service->tables; *table != NULL; table++)
    for (const GrpcMethod *method = *table; method->path != NULL; method++)
      if (g_strcmp0(method->path, path) == 0)
        return method;
  return path != NULL ? service->fallback : NULL;
}

static void expire(gpointer data) {
  GrpcCall *call = data;
  grpc_call_fail(call, SIM_CODE_DEADLINE_EXCEEDED, "the deadline passed");
  sim_scope_cancel(call->scope);
}

void grpc_call_on_headers_end(GrpcCall *call) {
  SimDuration timeout = 0;
  call->method = find_method(call->connection->service, call->path);
  if (!call->is_grpc)
    grpc_call_fail(call, SIM_CODE_INVALID_ARGUMENT, "the content type is not application/grpc");
  else if (call->method == NULL)
    grpc_call_fail(call, SIM_CODE_UNIMPLEMENTED, "unknown method %s", call->path ? call->path : "");
  else if (call->timeout != NULL && !grpc_timeout_parse(call->timeout, &timeout))
    grpc_call_fail(call, SIM_CODE_INTERNAL, "malformed grpc-timeout");
  else if (call->timeout != NULL)
    sim_spawn_after(call->scope, timeout, expire, call, NULL);
}

void grpc_call_on_data(GrpcCall *call, const guint8 *chunk, gsize size) {
  if (!call->ended)
    check(call, grpc_frame_receive(call->body, chunk, size, call->encoding));
}

static void run_handler(gpointer data) {
  GrpcCall *call = data;
  call->method->handler(call, call->request, call->connection->service->data);
  end(call);
}

void grpc_call_on_request_end(GrpcCall *call) {
  if (!call->ended &&
      check(call, grpc_frame_unpack(call->body, call->method->request, &call->request)))
    sim_spawn(call->scope, run_handler, call, NULL);
}
