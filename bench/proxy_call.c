/* Usage: proxy_call DRIVER_FILE
 *
 * Prints the microseconds of one call to the test driver, made directly and then through the proxy,
 * by a client in another process. Each is a quarter of the median cycle of NodeStageVolume,
 * NodePublishVolume, NodeUnpublishVolume and NodeUnstageVolume. */
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plugin/proxy/state.h"
#include "sandbox/sandbox.h"
#include "scenario/language/driver_file.h"

#define SOCKET "/run/proxy.sock"
#define SYSTEM_ROOT "/csi"

enum {
  CYCLES = 501,
  CALLS = 4,
};

typedef struct {
  GrpcClient *client;
  const char *methods[CALLS];
  GBytes *requests[CALLS];
  gint64 times[CYCLES];
} Route;

static GBytes *call(GrpcClient *client, const char *method, GBytes *request) {
  g_autoptr(GrpcExchange) exchange = grpc_client_call(client, method, request);
  while (!exchange->ended)
    g_main_context_iteration(NULL, TRUE);
  if (exchange->code != SIM_CODE_OK)
    g_error("%s: %s", method, exchange->message);
  return g_steal_pointer(&exchange->response);
}

/* Each route has a volume and a directory that are called `name`. The process ends soon after. */
static void prepare(Route *route, const char *socket, const char *root, const char *name) {
  SimArena *arena = sim_arena_new();
  Csi__VolumeCapability *capability =
      proxy_unpack(&csi__volume_capability__descriptor,
                   g_bytes_new_static("\x12\x00\x1a\x02\x08\x01", 6), arena);
  Csi__CreateRequest create = CSI__CREATE_REQUEST__INIT;
  create.name = (char *)name;
  create.volume_capabilities = &capability;
  create.n_volume_capabilities = 1;
  GrpcClient *client = grpc_client_connect(socket);
  const Csi__CreateResponse *created = proxy_unpack(
      &csi__create_response__descriptor,
      call(client, "/csi.v1.Controller/CreateVolume", proxy_pack(&create.base)), arena);

  Csi__StageRequest stage = CSI__STAGE_REQUEST__INIT;
  Csi__PublishRequest publish = CSI__PUBLISH_REQUEST__INIT;
  Csi__UnmountRequest unpublish = CSI__UNMOUNT_REQUEST__INIT;
  Csi__UnmountRequest unstage = CSI__UNMOUNT_REQUEST__INIT;
  stage.volume_id = publish.volume_id = created->volume->volume_id;
  unpublish.volume_id = unstage.volume_id = stage.volume_id;
  stage.volume_capability = publish.volume_capability = capability;
  stage.volume_context = publish.volume_context = created->volume->volume_context;
  stage.n_volume_context = publish.n_volume_context = created->volume->n_volume_context;
  unstage.path = g_strdup_printf("%s/%s", root, name);
  stage.staging_target_path = publish.staging_target_path = unstage.path;
  publish.target_path = unpublish.path = g_strconcat(unstage.path, "-target", NULL);
  mkdir(sim_arena_printf(arena, "/stagesim/nodes/n1/%s", name), 0755);
  *route = (Route){client,
                   {"/csi.v1.Node/NodeStageVolume", "/csi.v1.Node/NodePublishVolume",
                    "/csi.v1.Node/NodeUnpublishVolume", "/csi.v1.Node/NodeUnstageVolume"},
                   {proxy_pack(&stage.base), proxy_pack(&publish.base), proxy_pack(&unpublish.base),
                    proxy_pack(&unstage.base)}};
}

static int compare_times(const void *a, const void *b) {
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static void measure(void) {
  while (access(SOCKET, F_OK) != 0)
    g_usleep(10 * SIM_MILLISECOND);
  glob_t sockets;
  glob("/run/driver-*/" PROXY_SOCKET_NAME, 0, NULL, &sockets);
  static Route routes[2];
  prepare(&routes[0], sockets.gl_pathv[0], PROXY_ROOT, "direct");
  prepare(&routes[1], SOCKET, SYSTEM_ROOT, "proxied");

  /* In turns, so that a change in the machine's pace reaches both alike. */
  for (guint cycle = 0; cycle < CYCLES; cycle++)
    for (Route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
      gint64 began = g_get_monotonic_time();
      for (guint i = 0; i < CALLS; i++)
        g_bytes_unref(call(route->client, route->methods[i], route->requests[i]));
      route->times[cycle] = g_get_monotonic_time() - began;
    }
  for (Route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
    qsort(route->times, CYCLES, sizeof(gint64), compare_times);
    printf("%" G_GINT64_FORMAT "\n", route->times[CYCLES / 2] / CALLS);
  }
  fflush(stdout);
}

typedef struct {
  CsiEndpoint endpoint;
  pid_t client;
  int status;
} Service;

static void serve(gpointer data) {
  Service *service = data;
  const CsiEndpoint *endpoint = &service->endpoint;
  GError *error = NULL;
  if (!sim_plugin_prepare(endpoint->plugin, NULL, &error))
    g_error("%s", error->message);
  sim_plugin_start(endpoint->plugin, endpoint->node, SYSTEM_ROOT);
  endpoint->world->log.step = 1;
  g_autoptr(CsiServer) server = csi_server_new(endpoint, SOCKET, NULL);
  while (waitpid(service->client, &service->status, WNOHANG) == 0 &&
         sim_sleep(endpoint->world->sched, 100 * SIM_MILLISECOND))
    continue;
}

static int run(SimFuseLink *link, gpointer driver) {
  Service service = {.client = fork()};
  if (service.client == 0) {
    measure();
    _exit(EXIT_SUCCESS);
  }
  const SimNodeSpec *node = &(SimNodeSpec){.name = "n1"};
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_REAL, 0);
  g_autoptr(SimDisk) disk = sim_disk_new(sched, link, NULL);
  g_autoptr(SimWorld) world =
      sim_world_new(sched, disk, arena, &(SimDeclarations){.nodes = {&node, 1}}, NULL);
  g_autoptr(SimPlugin) plugin = sim_plugin_new(world, driver);
  service.endpoint = (CsiEndpoint){world, plugin, world->nodes.items};
  return sim_sched_run(sched, serve, &service, SIM_FOREVER, NULL) && service.status == 0 ? 0 : 1;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimDriverSpec *spec = sim_driver_spec_load(arena, argc == 2 ? argv[1] : "", &error);
  int status = EXIT_FAILURE;
  if (spec != NULL) {
    const char *shown[] = {spec->command.program, NULL};
    g_autoptr(SimSandbox) sandbox =
        sim_sandbox_start(&(SimSandboxOptions){SIM_SANDBOX_SEALED, shown}, run,
                          (gpointer)sim_proxy_driver_new(arena, spec), &error);
    if (sandbox != NULL)
      sim_sandbox_wait(sandbox, &status, &error);
  }
  if (error != NULL)
    fprintf(stderr, "proxy_call: %s\n", error->message);
  return status;
}
