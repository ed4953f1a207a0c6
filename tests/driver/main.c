/* Options, the Identity service, and what the other two share. */
#include <errno.h>
#include <stdio.h>

#include "driver.h"
#include "net/grpc/server.h"

static const SimNames fault_names =
    SIM_NAMES("none", "skip-mount", "skip-unmount", "trust-records", "ignore-errors", "any-mount",
              "ignore-readonly", "ignore-flags", "stack-mounts", "refuse-repeat", "random-ids",
              "delete-in-use", "wipe-on-unstage", "wipe-on-start", "count-publishes", "keep-target",
              "unmount-any", "exit-on-publish", "hang-on-publish");

gboolean driver_check(GrpcCall *call, gboolean holds, SimCode code, const char *message) {
  if (!holds) {
    fprintf(stderr, "%s: %s\n", grpc_call_path(call), message);
    grpc_call_fail(call, code, "%s", message);
  }
  return holds;
}

gboolean driver_check_errno(GrpcCall *call, gboolean holds, const char *action) {
  g_autofree char *message =
      holds ? NULL : g_strdup_printf("cannot %s: %s", action, g_strerror(errno));
  return driver_check(call, holds, SIM_CODE_INTERNAL, message);
}

gboolean driver_check_secrets(GrpcCall *call, const Driver *driver, Csi__Pair **secrets, gsize n) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  const char *token = sim_map_get(csi_map(scratch, secrets, n), "token");
  if (driver->token == NULL || g_strcmp0(token, driver->token) == 0)
    return TRUE;
  /* Careless on purpose: the harness must keep it out of reports and logs. */
  g_autofree char *message = g_strdup_printf("the token %s is wrong", token ? token : "(none)");
  return driver_check(call, FALSE, SIM_CODE_UNAUTHENTICATED, message);
}

gboolean driver_check_exists(GrpcCall *call, const Driver *driver, const char *id) {
  g_autofree char *path = store_path(driver, id, "capacity");
  if (access(path, F_OK) == 0)
    return TRUE;
  return driver_check(call, errno != ENOENT, SIM_CODE_NOT_FOUND, "there is no such volume") &&
         driver_check_errno(call, FALSE, "look for the volume");
}

void driver_send_empty(GrpcCall *call) {
  Csi__Empty reply = CSI__EMPTY__INIT;
  grpc_call_send(call, &reply.base);
}

static void get_plugin_info(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                            gpointer data G_GNUC_UNUSED) {
  Csi__PluginInfo reply = CSI__PLUGIN_INFO__INIT;
  reply.name = (char *)"test-driver";
  reply.vendor_version = (char *)"1";
  grpc_call_send(call, &reply.base);
}

static void get_capabilities(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                             gpointer data G_GNUC_UNUSED) {
  csi_send_offers(call, &(CsiOffer){TRUE, CSI_CONTROLLER_SERVICE}, 1);
}

static void probe(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                  gpointer data G_GNUC_UNUSED) {
  driver_send_empty(call);
}

static void echo(GrpcCall *call, gconstpointer message, gpointer data G_GNUC_UNUSED) {
  grpc_call_send(call, message);
}

static const GrpcMethod identity_methods[] = {
    DRIVER_METHOD("Identity", "GetPluginInfo", empty, get_plugin_info),
    DRIVER_METHOD("Identity", "GetPluginCapabilities", empty, get_capabilities),
    DRIVER_METHOD("Identity", "Probe", empty, probe),
    {"/test.Extension/Echo", &csi__empty__descriptor, echo},
    {0},
};

static void serve_for_ever(gpointer sched) {
  sim_cond_wait(sched, &(SimCond){0}, SIM_FOREVER);
}

static gboolean serve(Driver *driver, const char *only, GError **error) {
  const GrpcMethod *tables[] = {identity_methods, driver_node_methods, driver_controller_methods,
                                NULL};
  if (only != NULL) {
    tables[1] = g_str_equal(only, "node") ? driver_node_methods : driver_controller_methods;
    tables[2] = NULL;
  }
  g_auto(GStrv) ids = store_list(driver, NULL, "vol-");
  for (char **id = ids; driver->fault == FAULT_WIPE_ON_START && *id != NULL; id++)
    store_wipe_data(driver, *id);

  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, SIM_CLOCK_REAL, 0);
  g_autoptr(GrpcServer) server = grpc_server_new(
      sched, g_getenv("CSI_ENDPOINT") + strlen("unix://"), (GrpcService){tables, driver}, error);
  fprintf(stderr, "%s is listening\n", driver->node_id);
  return server != NULL && sim_sched_run(sched, serve_for_ever, sched, SIM_FOREVER, error);
}

int main(int argc, char **argv) {
  static Driver driver = {.stages = TRUE, .attaches = TRUE};
  static const char *fault = "none";
  static const char *only;
  const GOptionEntry entries[] = {
      {"state", 0, 0, G_OPTION_ARG_FILENAME, &driver.state, "Where volumes are kept", "DIR"},
      {"node-id", 0, 0, G_OPTION_ARG_STRING, &driver.node_id, "Must start with id-", "ID"},
      {"token", 0, 0, G_OPTION_ARG_STRING, &driver.token, "Require this secret", "TEXT"},
      {"fault", 0, 0, G_OPTION_ARG_STRING, &fault, "Misbehave in this way", "NAME"},
      {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Offer one service", "node|controller"},
      {"no-stage", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &driver.stages, "Do not stage"},
      {"stage-inside", 0, 0, G_OPTION_ARG_NONE, &driver.stages_inside, "Stage one level down"},
      {"no-attach", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &driver.attaches, "Do not attach"},
      {"single-node", 0, 0, G_OPTION_ARG_NONE, &driver.single_node, "Have no multi-node modes"},
      {0},
  };
  g_autoptr(GError) error = NULL;
  g_autoptr(GOptionContext) options = g_option_context_new("- listens on $CSI_ENDPOINT");
  g_option_context_add_main_entries(options, entries, NULL);
  if (g_option_context_parse(options, &argc, &argv, &error) && driver.state != NULL &&
      driver.node_id != NULL && g_getenv("CSI_ENDPOINT") != NULL &&
      sim_names_find(&fault_names, fault) >= 0) {
    driver.fault = (Fault)sim_names_find(&fault_names, fault);
    serve(&driver, only, &error);
  }
  fprintf(stderr, "test-driver: %s\n", error != NULL ? error->message : "bad usage; see --help");
  return EXIT_FAILURE;
}
