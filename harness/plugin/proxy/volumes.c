/* The driver's volumes and attachments. No table of the kernel's has these, so they follow its
 * answers. */
#include "base/error.h"
#include "plugin/proxy/state.h"

static ProxyVolume *remember(Proxy *proxy, SimBacking *backing, const Csi__Volume *created) {
  SimArena *arena = proxy->world->arena;
  ProxyVolume *volume = sim_arena_array(arena, ProxyVolume, 1);
  volume->id = created->volume_id;
  volume->topology.items = sim_arena_array(arena, SimMap, created->n_accessible_topology);
  for (gsize i = 0; i < created->n_accessible_topology; i++)
    volume->topology.items[volume->topology.len++] =
        CSI_MAP(arena, created->accessible_topology[i], segments);
  g_hash_table_insert(proxy->volumes, backing, volume);
  g_hash_table_insert(proxy->backings, (gpointer)volume->id, backing);
  return volume;
}

static gboolean check_created(const Csi__CreateResponse *answer, GError **error) {
  return (answer->volume != NULL && answer->volume->volume_id[0] != '\0') ||
         sim_fail(error, SIM_ERROR_FAILED, "The driver answered CreateVolume without a volume ID");
}

gboolean proxy_provision(Proxy *proxy, SimBacking *backing, GError **error) {
  SimWorld *world = proxy->world;
  if (backing == NULL || !backing->exists || !world->plugin.create ||
      g_hash_table_contains(proxy->volumes, backing))
    return TRUE;
  const SimRequest request = {
      .call = SIM_CALL_CREATE_VOLUME,
      .name = backing->external_id,
      .capability = {SIM_ACCESS_SINGLE_NODE_WRITER, SIM_ATTACH_FILE_SYSTEM},
      .required_bytes = backing->capacity,
      .secrets = backing->spec != NULL ? backing->spec->secrets : (SimMap){0},
  };
  g_autoptr(GBytes) encoded = proxy_encode(proxy, &(SimCallInfo){.request = &request}, NULL);
  g_autofree char *method = proxy_method(request.call);
  const Csi__CreateResponse *answer =
      proxy_ask(proxy_controller(proxy, world->nodes.items), method, encoded,
                &csi__create_response__descriptor, world->arena, error);
  if (answer == NULL || !check_created(answer, error))
    return FALSE;
  remember(proxy, backing, answer->volume)->context =
      CSI_MAP(world->arena, answer->volume, volume_context);
  return TRUE;
}

/* The system gets the ID that the scenario declares, whatever the driver chose. */
static gboolean take_created(Proxy *proxy, SimDriverCall *call, Csi__CreateResponse *answer,
                             GError **error) {
  if (!check_created(answer, error))
    return FALSE;
  const SimRequest *request = call->info.request;
  Csi__Volume *created = answer->volume;
  SimBacking *backing = g_hash_table_lookup(proxy->backings, created->volume_id);
  if (backing == NULL || !backing->exists)
    backing = call->info.backing != NULL ? call->info.backing
                                         : sim_world_backing(proxy->world, created->volume_id);
  const ProxyVolume *before = g_hash_table_lookup(proxy->volumes, backing);
  call->response.is_duplicate =
      backing->exists && before != NULL && !g_str_equal(before->id, created->volume_id);
  remember(proxy, backing, created);

  guint64 capacity = (guint64)MAX(created->capacity_bytes, 0);
  call->changed = !backing->exists;
  if (!backing->exists &&
      !sim_backing_create(backing, capacity != 0 ? capacity : request->required_bytes, error))
    return FALSE;
  call->info.backing = backing;
  if (request->name != NULL)
    sim_created_names_add(&proxy->names, request->name, backing);

  created->volume_id = (char *)backing->external_id;
  call->response.volume_id = backing->external_id;
  call->response.capacity = capacity;
  call->response.context = CSI_MAP(proxy->world->arena, created, volume_context);
  return TRUE;
}

static void take_list(const Proxy *proxy, Csi__ListResponse *answer) {
  for (gsize i = 0; i < answer->n_entries; i++) {
    Csi__Volume *volume = answer->entries[i]->volume;
    const SimBacking *backing =
        volume != NULL ? g_hash_table_lookup(proxy->backings, volume->volume_id) : NULL;
    if (backing != NULL)
      volume->volume_id = (char *)backing->external_id;
  }
}

static void take_attachment(SimDriverCall *call, const Csi__ControllerPublishResponse *answer) {
  const SimCallInfo *info = &call->info;
  call->response.context = CSI_MAP(call->server->world->arena, answer, publish_context);
  call->changed =
      info->backing != NULL && info->node != NULL &&
      sim_backing_attach(info->backing, info->node, info->request->capability.access_mode,
                         info->request->readonly);
}

static void take_capacity(SimDriverCall *call, const Csi__CapacityResponse *answer) {
  SimBacking *backing = call->info.backing;
  call->response.capacity = (guint64)MAX(answer->bytes, 0);
  call->response.node_expansion_required = answer->node_expansion_required;
  if (backing == NULL || !backing->exists || call->info.request->call != SIM_CALL_CONTROLLER_EXPAND)
    return;
  call->changed = call->response.capacity > backing->capacity;
  sim_backing_expand(backing, call->response.capacity);
}

static const ProtobufCMessageDescriptor *const answer_types[SIM_N_CALLS] = {
    [SIM_CALL_CREATE_VOLUME] = &csi__create_response__descriptor,
    [SIM_CALL_CONTROLLER_PUBLISH] = &csi__controller_publish_response__descriptor,
    [SIM_CALL_CONTROLLER_EXPAND] = &csi__capacity_response__descriptor,
    [SIM_CALL_VALIDATE_CAPABILITIES] = &csi__validate_response__descriptor,
    [SIM_CALL_LIST_VOLUMES] = &csi__list_response__descriptor,
    [SIM_CALL_GET_CAPACITY] = &csi__capacity_response__descriptor,
    [SIM_CALL_NODE_EXPAND] = &csi__capacity_response__descriptor,
    [SIM_CALL_PROBE] = &csi__probe_response__descriptor,
};

static gboolean take_message(Proxy *proxy, SimDriverCall *call, gpointer message, GError **error) {
  const Csi__Choice *ready = NULL;
  switch (call->info.request->call) {
  case SIM_CALL_CREATE_VOLUME:
    return take_created(proxy, call, message, error);
  case SIM_CALL_CONTROLLER_PUBLISH:
    take_attachment(call, message);
    break;
  case SIM_CALL_VALIDATE_CAPABILITIES:
    call->response.confirmed = ((const Csi__ValidateResponse *)message)->confirmed != NULL;
    break;
  case SIM_CALL_LIST_VOLUMES:
    take_list(proxy, message);
    break;
  case SIM_CALL_PROBE:
    /* A model knows health only by the code. */
    ready = ((const Csi__ProbeResponse *)message)->ready;
    if (call->encoded_request == NULL && ready != NULL && !ready->value)
      sim_call_refuse(call, SIM_CODE_UNAVAILABLE, "the plugin is not ready");
    break;
  default:
    take_capacity(call, message);
  }
  return TRUE;
}

gboolean proxy_take_answer(Proxy *proxy, SimDriverCall *call, GBytes *answer, GError **error) {
  SimCall kind = call->info.request->call;
  if (kind == SIM_CALL_DELETE_VOLUME)
    sim_call_delete_volume(call);
  if (kind == SIM_CALL_CONTROLLER_UNPUBLISH)
    sim_call_detach(call);
  if (answer_types[kind] == NULL) {
    call->encoded_response = g_bytes_ref(answer);
    return TRUE;
  }

  /* The call's response points into these two. */
  g_autoptr(SimArena) scratch = sim_arena_new();
  gboolean lasts = kind == SIM_CALL_CREATE_VOLUME || kind == SIM_CALL_CONTROLLER_PUBLISH;
  gpointer message =
      proxy_unpack(answer_types[kind], answer, lasts ? proxy->world->arena : scratch);
  if (message == NULL)
    return sim_fail(error, SIM_ERROR_FAILED, "The driver's answer to %s is not CSI's message",
                    sim_name_of(&sim_call_names, kind));
  if (!take_message(proxy, call, message, error))
    return FALSE;
  call->encoded_response = proxy_pack(message);
  return TRUE;
}
