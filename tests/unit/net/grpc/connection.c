#include <criterion/criterion.h>

#include "client.h"
#include "plugin/services/csi.pb-c.h"

typedef struct {
  SimSched *sched;
  Client *client;
  guint parked, cancelled;
} Bench;

static void echo(GrpcCall *call, gconstpointer request, gpointer data G_GNUC_UNUSED) {
  grpc_call_send(call, request);
}

static void refuse(GrpcCall *call, gconstpointer request, gpointer data G_GNUC_UNUSED) {
  grpc_call_fail(call, SIM_CODE_NOT_FOUND, "no %s", ((const Csi__NodeInfo *)request)->node_id);
  grpc_call_send(call, request);
}

/* Sends the request back at once, and again after each of two seconds. */
static void tick(GrpcCall *call, gconstpointer request, gpointer data) {
  Bench *bench = data;
  grpc_call_send(call, request);
  for (guint i = 0; i < 2; i++) {
    bench->parked++;
    gboolean woke = sim_sleep(bench->sched, SIM_SECOND);
    bench->parked--;
    bench->cancelled += !woke;
    grpc_call_send(call, request);
    if (!woke)
      return;
  }
}

static const GrpcMethod methods[] = {
    {"/Echo", &csi__node_info__descriptor, echo},
    {"/Refuse", &csi__node_info__descriptor, refuse},
    {"/Tick", &csi__node_info__descriptor, tick},
    {0},
};

static void run_bench(SimFiberFunc body) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_VIRTUAL, 0);
  const GrpcMethod *const tables[] = {methods, NULL};
  Bench bench = {sched};
  bench.client = client_new(sched, (GrpcService){tables, &bench});
  cr_assert(sim_sched_run(sched, body, &bench, SIM_FOREVER, NULL));
  g_clear_pointer(&bench.client, client_free);
}

#define BenchTest(name)                                                                            \
  static void name##_body(Bench *bench);                                                           \
  static void name##_fiber(gpointer data) {                                                        \
    name##_body(data);                                                                             \
  }                                                                                                \
  Test(connection, name) {                                                                         \
    run_bench(name##_fiber);                                                                       \
  }                                                                                                \
  static void name##_body(Bench *bench)

static Exchange *call_with(Bench *bench, const char *path, const char *text, const char *header,
                           const char *value) {
  Csi__NodeInfo request = CSI__NODE_INFO__INIT;
  request.node_id = (char *)text;
  g_autoptr(GByteArray) body = g_byte_array_new();
  grpc_frame_pack(body, &request.base);
  return client_send(bench->client, path, body, header, value);
}

static Exchange *call(Bench *bench, const char *path, const char *text) {
  return call_with(bench, path, text, NULL, NULL);
}

static void assert_echoes(Bench *bench, const char *text) {
  const Csi__NodeInfo *answer =
      client_answer(bench->client, call(bench, "/Echo", text), &csi__node_info__descriptor);
  cr_assert(g_str_equal(answer->node_id, text));
}

static void pass(Bench *bench, SimDuration time) {
  cr_assert(sim_sleep(bench->sched, time));
  client_pump(bench->client);
}

BenchTest(a_message_larger_than_the_windows_goes_both_ways) {
  g_autofree char *text = g_strnfill(SIM_MIB, 'x');
  assert_echoes(bench, text);
}

BenchTest(a_message_over_the_limit_fails_only_its_call) {
  g_autofree char *text = g_strnfill(GRPC_MAX_MESSAGE_BYTES, 'x');
  cr_assert_eq(call(bench, "/Echo", text)->code, SIM_CODE_RESOURCE_EXHAUSTED);
  assert_echoes(bench, "next");
}

BenchTest(a_failure_has_a_code_and_a_message_and_nothing_after) {
  const Exchange *exchange = call(bench, "/Refuse", "café\n");
  cr_assert_eq(exchange->code, SIM_CODE_NOT_FOUND);
  cr_assert_str_eq(exchange->message, "no café\n");
  cr_assert_eq(exchange->body->len, 0);

  g_autofree char *text = g_strnfill(SIM_MIB, 'x');
  exchange = call(bench, "/Refuse", text);
  cr_assert_eq(exchange->code, SIM_CODE_NOT_FOUND);
  cr_assert_leq(strlen(exchange->message), 2048);
}

BenchTest(a_message_that_ends_in_a_space_arrives_whole) {
  const Exchange *exchange = call(bench, "/Refuse", "");
  cr_assert_eq(exchange->code, SIM_CODE_NOT_FOUND);
  cr_assert_str_eq(exchange->message, "no ");
}

static const Exchange *send_compressed(Bench *bench, const char *header, const char *value) {
  g_autoptr(GByteArray) body = g_byte_array_new();
  g_byte_array_append(body, (const guint8 *)"\1\0\0\0\0", 5);
  return client_send(bench->client, "/Echo", body, header, value);
}

BenchTest(compression_is_refused_with_the_encoding_that_is_accepted) {
  const Exchange *exchange = send_compressed(bench, "grpc-encoding", "gzip");
  cr_assert_eq(exchange->code, SIM_CODE_UNIMPLEMENTED);
  cr_assert_str_eq(exchange->accept_encoding, "identity");
  cr_assert_eq(call_with(bench, "/Echo", "x", "grpc-encoding", "gzip")->code, SIM_CODE_OK);
}

BenchTest(a_compressed_flag_without_an_encoding_is_internal) {
  cr_assert_eq(send_compressed(bench, NULL, NULL)->code, SIM_CODE_INTERNAL);
  cr_assert_eq(send_compressed(bench, "grpc-encoding", "identity")->code, SIM_CODE_INTERNAL);
}

BenchTest(bad_requests_are_answered) {
  cr_assert_eq(call(bench, "/Nothing", "x")->code, SIM_CODE_UNIMPLEMENTED);
  cr_assert_eq(call_with(bench, "/Echo", "x", "grpc-timeout", "soon")->code, SIM_CODE_INTERNAL);
  cr_assert_eq(call_with(bench, "/Echo", "x", "content-type", "text/html")->http_status, 415);

  g_autoptr(GByteArray) body = g_byte_array_new();
  cr_assert_eq(client_send(bench->client, "/Echo", body, NULL, NULL)->code, SIM_CODE_INTERNAL);
  g_byte_array_append(body, (const guint8 *)"\0\0\0\0\2\x0a\x7f", 7);
  cr_assert_eq(client_send(bench->client, "/Echo", body, NULL, NULL)->code, SIM_CODE_INTERNAL);
}

BenchTest(a_stream_delivers_as_it_goes_and_lets_other_calls_by) {
  const Exchange *exchange = call(bench, "/Tick", "x");
  guint one = exchange->body->len;
  cr_assert_gt(one, 0);
  assert_echoes(bench, "meanwhile");

  pass(bench, SIM_SECOND);
  cr_assert_eq(exchange->body->len, 2 * one);
  cr_assert_eq(exchange->code, -1);
  pass(bench, SIM_SECOND);
  cr_assert_eq(exchange->body->len, 3 * one);
  cr_assert_eq(exchange->code, SIM_CODE_OK);
}

BenchTest(a_deadline_ends_the_call_and_its_handler) {
  const Exchange *exchange = call_with(bench, "/Tick", "x", "grpc-timeout", "500m");
  guint one = exchange->body->len;
  pass(bench, 499 * SIM_MILLISECOND);
  cr_assert_eq(exchange->code, -1);
  pass(bench, SIM_MILLISECOND);
  cr_assert_eq(exchange->code, SIM_CODE_DEADLINE_EXCEEDED);
  cr_assert_eq(exchange->body->len, one);
  cr_assert_eq(bench->cancelled, 1);
}

BenchTest(a_client_that_gives_up_or_goes_away_cancels_its_handlers) {
  const Exchange *first = call(bench, "/Tick", "x");
  call(bench, "/Tick", "y");
  client_cancel(bench->client, first);
  cr_assert_eq(bench->cancelled, 1);
  cr_assert_eq(bench->parked, 1);
  g_clear_pointer(&bench->client, client_free);
  cr_assert_eq(bench->cancelled, 2);
}

BenchTest(bytes_that_are_not_http2_end_the_connection) {
  const GrpcService service = {(const GrpcMethod *const[]){NULL}};
  g_autoptr(GrpcConnection) connection = grpc_connection_new(bench->sched, &service, NULL, NULL);
  const char request[] = "GET / HTTP/1.1\r\nHost: test\r\n\r\n";
  cr_assert_not(grpc_connection_receive(connection, (const guint8 *)request, strlen(request)));
}
