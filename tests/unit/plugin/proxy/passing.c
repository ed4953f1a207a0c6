/* What a system sees of the test driver through the proxy's socket. */
#include <criterion/criterion.h>

#include "net/grpc/client.h"
#include "plugin/proxy/proxy.h"
#include "plugin/services/adapter.h"
#include "support/sandboxed.h"
#include "world/node.h"

#define SOCKET "/run/proxy.sock"

/* Field 900, holding "new". */
static const char unknown_field[] = "\xa2\x38\x03new";

static GrpcExchange *exchange(SimWorld *world, GrpcClient *client, const char *method,
                              const GString *request) {
  g_autoptr(GBytes) bytes = g_bytes_new(request->str, request->len);
  GrpcExchange *result = grpc_client_call(client, method, bytes);
  while (!result->ended)
    sim_cond_wait(world->sched, &result->end, SIM_FOREVER);
  return result;
}

static gboolean answer_has(const GrpcExchange *result, const char *text) {
  g_assert_cmpstr(result->message, ==, NULL);
  gsize size = 0;
  const char *bytes = g_bytes_get_data(result->response, &size);
  return memmem(bytes, size, text, strlen(text)) != NULL;
}

static void check_unknown_calls(SimWorld *world, GrpcClient *client) {
  /* Larger than a frame, and than a window of HTTP/2. */
  g_autoptr(GString) large = g_string_new(NULL);
  while (large->len < 100 * SIM_KIB)
    g_string_append(large, unknown_field);
  g_autoptr(GrpcExchange) echo = exchange(world, client, "/test.Extension/Echo", large);
  g_assert_true(answer_has(echo, large->str));
  g_assert_cmpuint(g_bytes_get_size(echo->response), ==, large->len);

  g_autoptr(GrpcExchange) none =
      exchange(world, client, "/csi.v1.Controller/CreateSnapshot", large);
  g_assert_cmpint(none->code, ==, SIM_CODE_UNIMPLEMENTED);
  g_assert_cmpstr(none->message, ==, "unknown method /csi.v1.Controller/CreateSnapshot");
}

static void check_known_calls(SimWorld *world, GrpcClient *client) {
  g_autoptr(GString) request = g_string_new(NULL);
  g_autoptr(GrpcExchange) plugin =
      exchange(world, client, "/csi.v1.Identity/GetPluginInfo", request);
  g_assert_true(answer_has(plugin, "test-driver"));
  g_autoptr(GrpcExchange) node = exchange(world, client, "/csi.v1.Node/NodeGetInfo", request);
  g_assert_true(answer_has(node, "n1") && !answer_has(node, "id-"));

  /* The name "v", and a capability to mount it as single-node-writer. */
  g_string_append_len(request, "\x0a\x01v\x1a\x06\x12\x00\x1a\x02\x08\x01", 11);
  g_string_append(request, unknown_field);
  g_autoptr(GrpcExchange) created =
      exchange(world, client, "/csi.v1.Controller/CreateVolume", request);
  g_assert_true(answer_has(created, unknown_field));
  g_assert_true(answer_has(created, "from-the-description"));
}

static void talk_to_proxy(gpointer data) {
  const CsiEndpoint *endpoint = data;
  g_autoptr(GError) error = NULL;
  sim_plugin_prepare(endpoint->plugin, NULL, &error);
  g_assert_no_error(error);
  sim_plugin_start(endpoint->plugin, endpoint->node, "/csi");
  g_autoptr(CsiServer) server = csi_server_new(endpoint, SOCKET, &error);
  g_autoptr(GrpcClient) client = grpc_client_connect(SOCKET);
  g_assert_nonnull(client);
  check_unknown_calls(endpoint->world, client);
  check_known_calls(endpoint->world, client);
}

static int run_proxy(SimFuseLink *link, gpointer data G_GNUC_UNUSED) {
  const char *words[] = {TEST_DRIVER, "--state=${STATE}", "--node-id=id-${NODE}"};
  const SimDriverSpec spec = {.folder = "/",
                              .command = {{words, G_N_ELEMENTS(words)}, TEST_DRIVER},
                              .timeout = SIM_MINUTE,
                              .parameters = {&(SimPair){"class", "from-the-description"}, 1}};
  const SimNodeSpec *node = &(SimNodeSpec){.name = "n1"};
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_REAL, 0);
  g_autoptr(SimDisk) disk = sim_disk_new(sched, link, NULL);
  g_autoptr(SimWorld) world =
      sim_world_new(sched, disk, arena, &(SimDeclarations){.nodes = {&node, 1}}, NULL);
  g_autoptr(SimPlugin) plugin = sim_plugin_new(world, sim_proxy_driver_new(arena, &spec));
  CsiEndpoint endpoint = {world, plugin, world->nodes.items};
  return sim_sched_run(sched, talk_to_proxy, &endpoint, 2 * SIM_MINUTE, NULL) ? 0 : 1;
}

Test(proxy, passes_on_the_fields_and_calls_that_it_does_not_know) {
  test_need_sandbox();
  const char *shown[] = {TEST_DRIVER, NULL};
  test_run_sandboxed(&(SimSandboxOptions){SIM_SANDBOX_SEALED, shown}, run_proxy, NULL);
}
