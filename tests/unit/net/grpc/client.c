#include "client.h"

#include <criterion/criterion.h>
#include <nghttp2/nghttp2.h>

struct Client {
  SimSched *sched;
  GrpcService service;
  GrpcConnection *server;
  nghttp2_session *session;
  GPtrArray *exchanges, *answers;
};

static void exchange_free(gpointer data) {
  Exchange *exchange = data;
  g_byte_array_unref(exchange->body);
  g_byte_array_unref(exchange->unsent);
  g_free(exchange->message);
  g_free(exchange->accept_encoding);
  g_free(exchange);
}

static void answer_free(gpointer message) {
  protobuf_c_message_free_unpacked(message, NULL);
}

static int on_header(nghttp2_session *session, const nghttp2_frame *frame, const guint8 *name,
                     size_t name_size G_GNUC_UNUSED, const guint8 *value,
                     size_t value_size G_GNUC_UNUSED, guint8 flags G_GNUC_UNUSED,
                     gpointer data G_GNUC_UNUSED) {
  Exchange *exchange = nghttp2_session_get_stream_user_data(session, frame->hd.stream_id);
  int number = (int)g_ascii_strtoll((const char *)value, NULL, 10);
  if (g_str_equal(name, ":status"))
    exchange->http_status = number;
  else if (g_str_equal(name, "grpc-status"))
    exchange->code = number;
  else if (g_str_equal(name, "grpc-accept-encoding"))
    exchange->accept_encoding = g_strdup((const char *)value);
  else if (g_str_equal(name, "grpc-message"))
    exchange->message = g_uri_unescape_string((const char *)value, NULL);
  return 0;
}

static int on_data(nghttp2_session *session, guint8 flags G_GNUC_UNUSED, gint32 stream,
                   const guint8 *chunk, size_t size, gpointer data G_GNUC_UNUSED) {
  Exchange *exchange = nghttp2_session_get_stream_user_data(session, stream);
  g_byte_array_append(exchange->body, chunk, size);
  return 0;
}

Client *client_new(SimSched *sched, GrpcService service) {
  Client *client = g_new(Client, 1);
  *client = (Client){sched, service};
  client->server = grpc_connection_new(sched, &client->service, NULL, NULL);
  client->exchanges = g_ptr_array_new_with_free_func(exchange_free);
  client->answers = g_ptr_array_new_with_free_func(answer_free);

  nghttp2_session_callbacks *callbacks = NULL;
  nghttp2_session_callbacks_new(&callbacks);
  nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
  nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
  nghttp2_session_client_new(&client->session, callbacks, NULL);
  nghttp2_session_callbacks_del(callbacks);
  nghttp2_submit_settings(client->session, NGHTTP2_FLAG_NONE, NULL, 0);
  return client;
}

void client_free(Client *client) {
  grpc_connection_free(client->server);
  nghttp2_session_del(client->session);
  g_ptr_array_unref(client->exchanges);
  g_ptr_array_unref(client->answers);
  g_free(client);
}

void client_pump(Client *client) {
  g_autoptr(GByteArray) reply = g_byte_array_new();
  do {
    const guint8 *bytes = NULL;
    ssize_t size = 0;
    while ((size = nghttp2_session_mem_send(client->session, &bytes)) > 0)
      cr_assert(grpc_connection_receive(client->server, bytes, size));
    cr_assert_eq(sim_wait_idle(client->sched, SIM_FOREVER), SIM_WOKEN);
    cr_assert(grpc_connection_drain(client->server, g_byte_array_set_size(reply, 0)));
    if (reply->len > 0)
      cr_assert_eq(nghttp2_session_mem_recv(client->session, reply->data, reply->len), reply->len);
  } while (reply->len > 0);
}

static ssize_t read_body(nghttp2_session *session G_GNUC_UNUSED, gint32 stream G_GNUC_UNUSED,
                         guint8 *buffer, size_t room, guint32 *flags, nghttp2_data_source *source,
                         gpointer data G_GNUC_UNUSED) {
  GByteArray *unsent = source->ptr;
  guint size = MIN(room, unsent->len);
  if (size > 0) {
    memcpy(buffer, unsent->data, size);
    g_byte_array_remove_range(unsent, 0, size);
  }
  if (unsent->len == 0)
    *flags |= NGHTTP2_DATA_FLAG_EOF;
  return size;
}

static nghttp2_nv header(const char *name, const char *value) {
  return (nghttp2_nv){(guint8 *)name, (guint8 *)value, strlen(name), strlen(value)};
}

Exchange *client_send(Client *client, const char *path, const GByteArray *body, const char *name,
                      const char *value) {
  Exchange *exchange = g_new(Exchange, 1);
  *exchange = (Exchange){.code = -1, .body = g_byte_array_new()};
  exchange->unsent = g_byte_array_append(g_byte_array_new(), body->data, body->len);
  g_ptr_array_add(client->exchanges, exchange);

  nghttp2_nv headers[] = {header(":method", "POST"),
                          header(":scheme", "http"),
                          header(":authority", "test"),
                          header(":path", path),
                          header("content-type", "application/grpc+proto"),
                          name != NULL ? header(name, value) : header("te", "trailers")};
  nghttp2_data_provider provider = {.source.ptr = exchange->unsent, .read_callback = read_body};
  exchange->stream = nghttp2_submit_request(client->session, NULL, headers, G_N_ELEMENTS(headers),
                                            &provider, exchange);
  client_pump(client);
  return exchange;
}

Exchange *client_call(Client *client, const char *path, const ProtobufCMessage *request) {
  g_autoptr(GByteArray) body = g_byte_array_new();
  grpc_frame_pack(body, request);
  return client_send(client, path, body, NULL, NULL);
}

void client_cancel(Client *client, const Exchange *exchange) {
  nghttp2_submit_rst_stream(client->session, NGHTTP2_FLAG_NONE, exchange->stream, NGHTTP2_CANCEL);
  client_pump(client);
}

gconstpointer client_answer(Client *client, const Exchange *exchange,
                            const ProtobufCMessageDescriptor *type) {
  cr_assert_eq(exchange->code, SIM_CODE_OK, "code %d: %s", exchange->code, exchange->message);
  ProtobufCMessage *answer = NULL;
  cr_assert_eq(grpc_frame_unpack(exchange->body, type, &answer).code, SIM_CODE_OK);
  g_ptr_array_add(client->answers, answer);
  return answer;
}
