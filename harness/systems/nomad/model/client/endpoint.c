#include "systems/nomad/model/client/endpoint.h"

#include "systems/nomad/model/client/client.h"
#include "systems/nomad/model/client/heartbeat.h"
#include "systems/nomad/model/client/registry.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"

typedef struct {
  NomadClient *client;
  SimRequest request;
  SimResponse response;
} ControllerArgs;

typedef struct {
  NomadClient *client;
  NomadVolumeRef ref;
  const SimAlloc *alloc;
  NomadUsage usage;
  guint64 capacity;
} NodeArgs;

static gboolean call(NomadClient *client, NomadHandler handler, gpointer args, gsize size,
                     GError **error) {
  if (client->running && nomad_server_is_connected(client->server, client->node))
    return nomad_rpc(client->sched, nomad_server_link(client->server, client->node), client->agent,
                     handler, args, size, error);
  return nomad_fail(error, NOMAD_ERROR_FAILED, "No path to node %s", client->node->name);
}

static gboolean serve_controller(gpointer data, GError **error) {
  ControllerArgs *args = data;
  NomadClient *client = args->client;
  const NomadRegistry *registry =
      client->registry.part == SIM_PART_WHOLE ? &client->registry : &client->controller;
  if (!registry->registered)
    return nomad_fail(error, NOMAD_ERROR_RETRY, "%s has no controller plugin", client->node->name);
  if (!nomad_work(client->sched, NOMAD_DIAL))
    return nomad_fail_cancelled(error);
  args->response = sim_plugin_call_part(client->plugin, client->node, registry->part,
                                        &args->request, NOMAD_SERVER_CALL_DEADLINE);
  return TRUE;
}

static gboolean call_controller(NomadClient *client, const SimRequest *request,
                                SimResponse *out_response, GError **error) {
  ControllerArgs args = {.client = client, .request = *request};
  if (!call(client, serve_controller, &args, sizeof args, error))
    return FALSE;
  *out_response = args.response;
  return TRUE;
}

static gboolean serve_unmount(gpointer data, GError **error) {
  NodeArgs *args = data;
  SimTime deadline = sim_now(args->client->sched) + NOMAD_SERVER_CALL_DEADLINE;
  NomadManager *manager = nomad_registry_manager(args->client, error);
  return manager != NULL &&
         nomad_manager_unmount(manager, &args->ref, args->alloc, &args->usage, deadline, error);
}

static gboolean unmount(NomadClient *client, const NomadVolumeRef *ref, const SimAlloc *alloc,
                        const NomadUsage *usage, GError **error) {
  NodeArgs args = {.client = client, .ref = *ref, .alloc = alloc, .usage = *usage};
  return call(client, serve_unmount, &args, sizeof args, error);
}

static gboolean serve_expand(gpointer data, GError **error) {
  NodeArgs *args = data;
  SimTime deadline = sim_now(args->client->sched) + NOMAD_SERVER_CALL_DEADLINE;
  if (!nomad_registry_wait(args->client, error))
    return FALSE;
  NomadManager *manager = nomad_registry_manager(args->client, error);
  return manager != NULL && nomad_manager_expand(manager, &args->ref, args->alloc, &args->usage,
                                                 args->capacity, deadline, error);
}

static gboolean expand(NomadClient *client, const NomadVolumeRef *ref, const SimAlloc *alloc,
                       const NomadUsage *usage, guint64 capacity, GError **error) {
  NodeArgs args = {client, *ref, alloc, *usage, capacity};
  return call(client, serve_expand, &args, sizeof args, error);
}

static void install(NomadRegistry *registry) {
  const NomadClient *client = registry->client;
  guint alloc = nomad_server_plugin_alloc(client->server, client->node, registry->part);
  if (alloc != 0)
    nomad_registry_install(registry, alloc);
}

void nomad_client_join(NomadClient *client) {
  static const NomadClientCalls calls = {
      .notify = nomad_client_notify,
      .lose_server = nomad_heartbeat_fail,
      .find_server = nomad_heartbeat_resume,
      .call_controller = call_controller,
      .unmount = unmount,
      .expand = expand,
  };
  nomad_server_join(client->server, client->node, client, &calls);
  install(&client->registry);
  install(&client->controller);
}
