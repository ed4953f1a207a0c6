/* Feeds a gRPC connection that serves the plugin on a memory disk.
 *
 * The first byte picks a method, and the rest is the body of a well-formed HTTP/2 request for it,
 * or the message inside that body. For other first bytes the rest is raw HTTP/2. */
#include <nghttp2/nghttp2.h>

#include "net/grpc/connection.h"
#include "plugin/services/adapter.h"
#include "plugin/simulated/simulated.h"
#include "world/volume.h"

enum {
  METHOD_BITS = 0x1f,
  ADD_PREFIX = 0x20,
  CHUNK_BYTES = 61, /* So that frames and prefixes arrive in pieces. */
};

typedef struct {
  SimSched *sched;
  GrpcService service;
  const guint8 *input;
  gsize size;
} Attempt;

static void append_number(GByteArray *out, gsize value, guint bytes) {
  while (bytes-- > 0)
    g_byte_array_append(out, &(guint8){(guint8)(value >> 8 * bytes)}, 1);
}

static void append_frame(GByteArray *out, guint8 type, guint8 flags, guint stream,
                         const GByteArray *payload) {
  append_number(out, payload->len, 3);
  g_byte_array_append(out, (const guint8[]){type, flags}, 2);
  append_number(out, stream, 4);
  g_byte_array_append(out, payload->data, payload->len);
}

/* As an HPACK literal. */
static void append_header(GByteArray *out, const char *name, const char *value) {
  append_number(out, strlen(name), 2);
  g_byte_array_append(out, (const guint8 *)name, strlen(name));
  append_number(out, strlen(value), 1);
  g_byte_array_append(out, (const guint8 *)value, strlen(value));
}

static const char *nth_method(const GrpcService *service, guint n) {
  for (const GrpcMethod *const *table = service->tables; *table != NULL; table++)
    for (const GrpcMethod *method = *table; method->path != NULL; method++)
      if (n-- == 0)
        return method->path;
  return NULL;
}

static GByteArray *new_conversation(const Attempt *attempt) {
  GByteArray *out = g_byte_array_new();
  g_autoptr(GByteArray) headers = g_byte_array_new();
  g_autoptr(GByteArray) body = g_byte_array_new();
  g_byte_array_append(out, (const guint8 *)NGHTTP2_CLIENT_MAGIC, NGHTTP2_CLIENT_MAGIC_LEN);
  append_frame(out, NGHTTP2_SETTINGS, 0, 0, body);

  const char *path = nth_method(&attempt->service, attempt->input[0] & METHOD_BITS);
  append_header(headers, ":method", "POST");
  append_header(headers, ":scheme", "http");
  append_header(headers, ":authority", "fuzz");
  append_header(headers, ":path", path != NULL ? path : "/csi.v1.Identity/Probe");
  append_header(headers, "content-type", "application/grpc");
  append_header(headers, "grpc-timeout", "1S");
  append_frame(out, NGHTTP2_HEADERS, NGHTTP2_FLAG_END_HEADERS, 1, headers);
  if (path == NULL)
    return g_byte_array_append(out, attempt->input + 1, attempt->size - 1);

  if ((attempt->input[0] & ADD_PREFIX) != 0)
    append_number(body, attempt->size - 1, 5);
  g_byte_array_append(body, attempt->input + 1, attempt->size - 1);
  append_frame(out, NGHTTP2_DATA, NGHTTP2_FLAG_END_STREAM, 1, body);
  return out;
}

static void converse(gpointer data) {
  const Attempt *attempt = data;
  g_autoptr(GByteArray) in = new_conversation(attempt);
  g_autoptr(GByteArray) out = g_byte_array_new();
  g_autoptr(GrpcConnection) connection =
      grpc_connection_new(attempt->sched, &attempt->service, NULL, NULL);
  for (guint at = 0; at < in->len; at += CHUNK_BYTES)
    if (!grpc_connection_receive(connection, in->data + at, MIN(CHUNK_BYTES, in->len - at)) ||
        sim_wait_idle(attempt->sched, SIM_FOREVER) != SIM_WOKEN ||
        !grpc_connection_drain(connection, out))
      break;
}

int LLVMFuzzerTestOneInput(const guint8 *input, size_t size) {
  if (size == 0)
    return 0;
  const SimNodeSpec *node = &(SimNodeSpec){.name = "n"};
  SimDeclarations declarations = {.plugin = {TRUE, TRUE, TRUE, TRUE}, .nodes = {&node, 1}};
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_VIRTUAL, 0);
  g_autoptr(SimDisk) disk = sim_disk_new(sched, NULL, NULL);
  g_autoptr(SimWorld) world = sim_world_new(sched, disk, arena, &declarations, NULL);
  g_autoptr(SimPlugin) plugin = sim_plugin_new(world, &sim_simulated_driver);
  sim_plugin_start(plugin, world->nodes.items, "/");

  CsiEndpoint endpoint = {world, plugin, world->nodes.items};
  Attempt attempt = {sched, csi_service(&endpoint), input, size};
  if (!sim_backing_create(sim_world_backing(world, "v"), SIM_GIB, NULL) ||
      !sim_sched_run(sched, converse, &attempt, SIM_FOREVER, NULL))
    abort();
  return 0;
}
