/* What the driver can do, as it says itself. */
#include "base/error.h"
#include "plugin/proxy/state.h"

/* Gives bit `1 << type` for each capability of a service. */
static gboolean ask_capabilities(ProxyProcess *process, const char *method, guint64 *out_types,
                                 GError **error) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  const Csi__Capabilities *answer =
      proxy_ask(process, method, NULL, &csi__capabilities__descriptor, scratch, error);
  for (gsize i = 0; answer != NULL && i < answer->n_capabilities; i++) {
    const Csi__Choice *type = answer->capabilities[i]->type;
    if (type != NULL && type->value > 0 && type->value < 64)
      *out_types |= G_GUINT64_CONSTANT(1) << type->value;
  }
  return answer != NULL;
}

static gboolean has(guint64 types, guint type) {
  return (types >> type & 1) != 0;
}

static gboolean learn_node(ProxyNode *host, GError **error) {
  SimArena *arena = host->proxy->world->arena;
  const Csi__NodeInfo *info = proxy_ask(&host->plugin, "/csi.v1.Node/NodeGetInfo", NULL,
                                        &csi__node_info__descriptor, arena, error);
  if (info == NULL)
    return FALSE;
  host->id = info->node_id;
  if (info->accessible_topology != NULL)
    host->topology = CSI_MAP(arena, info->accessible_topology, segments);
  return TRUE;
}

gboolean proxy_learn_capabilities(Proxy *proxy, GError **error) {
  SIM_EACH (host, proxy->nodes)
    if (!learn_node(host, error))
      return FALSE;

  ProxyNode *first = proxy->nodes.items;
  ProxyProcess *controller_process = proxy_controller(proxy, first->node);
  guint64 plugin = 0;
  guint64 controller = 0;
  guint64 node = 0;
  if (!ask_capabilities(&first->plugin, "/csi.v1.Node/NodeGetCapabilities", &node, error) ||
      !ask_capabilities(controller_process, "/csi.v1.Identity/GetPluginCapabilities", &plugin,
                        error) ||
      (has(plugin, CSI_CONTROLLER_SERVICE) &&
       !ask_capabilities(controller_process, "/csi.v1.Controller/ControllerGetCapabilities",
                         &controller, error)))
    return FALSE;

  proxy->world->plugin = (SimPluginSpec){
      .stage = has(node, CSI_STAGE_UNSTAGE_VOLUME),
      .attach = has(controller, CSI_PUBLISH_UNPUBLISH_VOLUME),
      .create = has(controller, CSI_CREATE_DELETE_VOLUME),
      .expand = has(controller, CSI_CONTROLLER_EXPAND_VOLUME),
      .publish_readonly = has(controller, CSI_PUBLISH_READONLY),
  };
  proxy->world->lacks_block = TRUE;
  proxy->lacks[SIM_CALL_VALIDATE_CAPABILITIES] = !has(plugin, CSI_CONTROLLER_SERVICE);
  proxy->lacks[SIM_CALL_LIST_VOLUMES] = !has(controller, CSI_LIST_VOLUMES);
  proxy->lacks[SIM_CALL_GET_CAPACITY] = !has(controller, CSI_GET_CAPACITY);
  proxy->lacks[SIM_CALL_NODE_GET_STATS] = !has(node, CSI_GET_VOLUME_STATS);
  proxy->lacks[SIM_CALL_NODE_EXPAND] =
      proxy->world->plugin.expand && !has(node, CSI_NODE_EXPAND_VOLUME);
  return TRUE;
}

/* A driver that cannot say is given the benefit of the doubt. */
static gboolean learn_access_mode(Proxy *proxy, SimBacking *backing, SimAccessMode mode,
                                  GError **error) {
  const SimRequest request = {.call = SIM_CALL_VALIDATE_CAPABILITIES,
                              .capability = {mode, SIM_ATTACH_FILE_SYSTEM}};
  g_autoptr(GBytes) encoded =
      proxy_encode(proxy, &(SimCallInfo){.request = &request, .backing = backing}, NULL);
  g_autofree char *method = proxy_method(request.call);
  g_autoptr(GrpcExchange) exchange =
      proxy_exchange(proxy_controller(proxy, proxy->nodes.items->node), method, encoded, error);
  if (exchange == NULL)
    return FALSE;

  g_autoptr(SimArena) scratch = sim_arena_new();
  const Csi__ValidateResponse *answer =
      proxy_unpack(&csi__validate_response__descriptor, exchange->response, scratch);
  if (exchange->code == SIM_CODE_INVALID_ARGUMENT ||
      (exchange->code == SIM_CODE_OK && answer != NULL && answer->confirmed == NULL))
    proxy->world->lacks_modes |= 1U << mode;
  return TRUE;
}

/* CSI answers this only about a volume, so the first stands for all. */
gboolean proxy_learn_access_modes(Proxy *proxy, GError **error) {
  SimBacking *sample = NULL;
  SIM_EACH (volume, proxy->world->volumes)
    if (sample == NULL && g_hash_table_contains(proxy->volumes, volume->declared))
      sample = volume->declared;
  for (guint mode = SIM_ACCESS_SINGLE_NODE_WRITER + 1; sample && mode < SIM_N_ACCESS_MODES; mode++)
    if (!learn_access_mode(proxy, sample, mode, error))
      return FALSE;
  return TRUE;
}

static gboolean reaches(const ProxyNode *host, const ProxyVolume *volume) {
  if (!host->proxy->spec->shares_state && host != host->proxy->nodes.items)
    return FALSE;
  SIM_EACH (segments, volume->topology)
    if (sim_map_includes(host->topology, *segments))
      return TRUE;
  return volume->topology.len == 0;
}

gboolean proxy_check_supported(const Proxy *proxy, const SimCallInfo *call, GError **error) {
  const SimRequest *request = call->request;
  if (proxy->lacks[request->call])
    return sim_fail(error, SIM_ERROR_UNSUPPORTED, "needs %s, which the driver lacks",
                    sim_name_of(&sim_call_names, request->call));
  if (request->call != SIM_CALL_CONTROLLER_PUBLISH && request->call != SIM_CALL_NODE_STAGE &&
      request->call != SIM_CALL_NODE_PUBLISH && request->call != SIM_CALL_CREATE_VOLUME)
    return TRUE;

  SimAccessMode mode = request->capability.access_mode;
  if (request->capability.attachment_mode == SIM_ATTACH_BLOCK_DEVICE)
    return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                    "needs a block volume, and a driver has no devices here");
  if (has(proxy->world->lacks_modes, mode))
    return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                    "needs the access mode %s, which the driver does not confirm",
                    sim_name_of(&sim_access_mode_names, mode));
  const ProxyVolume *volume = g_hash_table_lookup(proxy->volumes, call->backing);
  if (volume != NULL && call->node != NULL && !reaches(proxy_node(proxy, call->node), volume))
    return sim_fail(error, SIM_ERROR_UNSUPPORTED, "needs volume %s on %s, but %s",
                    sim_backing_name(call->backing), call->node->name,
                    proxy->spec->shares_state
                        ? "its topology leaves that node out"
                        : "without `state: shared` only the first node has it");
  return TRUE;
}
