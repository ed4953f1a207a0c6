/* The Controller service. Arguments have been checked. */
#include "plugin/call.h"
#include "world/volume.h"

#define DEFAULT_CAPACITY SIM_GIB

static guint64 capacity_asked(const SimRequest *request) {
  if (request->required_bytes != 0)
    return request->required_bytes;
  return request->limit_bytes != 0 ? MIN(request->limit_bytes, DEFAULT_CAPACITY) : DEFAULT_CAPACITY;
}

static gboolean capacity_suits(const SimRequest *request, guint64 capacity) {
  return capacity >= request->required_bytes &&
         (request->limit_bytes == 0 || capacity <= request->limit_bytes);
}

static gboolean create_volume(SimPluginCall *call) {
  SimPlugin *plugin = call->plugin;
  const SimRequest *request = call->info.request;
  SimBacking *backing = call->info.backing;
  if (backing == NULL)
    backing = call->info.backing = sim_world_backing(plugin->world, request->name);

  if (!backing->exists) {
    g_autoptr(GError) error = NULL;
    if (!sim_backing_create(backing, capacity_asked(request), &error))
      return sim_call_refuse(call, SIM_CODE_RESOURCE_EXHAUSTED, "%s", error->message);
    call->changed = TRUE;
  } else if (!capacity_suits(request, backing->capacity)) {
    return sim_call_refuse(call, SIM_CODE_ALREADY_EXISTS,
                           "a volume named %s exists with another capacity", request->name);
  }

  g_hash_table_insert(plugin->created, (gpointer)request->name, backing);
  SimVolume *volume = g_hash_table_lookup(plugin->expected, request->name);
  if (volume != NULL)
    volume->actual = backing;

  call->response.volume_id = backing->external_id;
  call->response.capacity = backing->capacity;
  if (backing->spec != NULL)
    call->response.context = backing->spec->context;
  return TRUE;
}

static void delete_volume(SimPluginCall *call) {
  call->changed = call->info.backing != NULL && call->info.backing->exists;
  if (call->changed)
    sim_backing_delete(call->info.backing);
}

static gboolean attach(SimPluginCall *call) {
  const SimCallInfo *info = &call->info;
  if (info->node == NULL)
    return sim_call_refuse(call, SIM_CODE_NOT_FOUND, "there is no node %s", info->request->node_id);

  call->changed = sim_backing_attach(
      info->backing, info->node, info->request->capability.access_mode, info->request->readonly);

  static const SimPair context[] = {{"device", "/dev/" SIM_PLUGIN_NAME}};
  call->response.context = (SimMap){(SimPair *)context, G_N_ELEMENTS(context), TRUE};
  return TRUE;
}

static void detach(SimPluginCall *call) {
  const SimCallInfo *info = &call->info;
  if (info->backing == NULL)
    return;
  if (info->request->node_id != NULL) {
    call->changed = sim_backing_detach(info->backing, info->node);
    return;
  }
  for (const SimPresence *first; (first = g_queue_peek_head(&info->backing->attached)) != NULL;)
    call->changed = sim_backing_detach(info->backing, first->node);
}

static gboolean expand(SimPluginCall *call) {
  const SimRequest *request = call->info.request;
  SimBacking *backing = call->info.backing;
  if (request->limit_bytes != 0 && request->limit_bytes < backing->capacity)
    return sim_call_refuse(call, SIM_CODE_OUT_OF_RANGE, "a volume cannot shrink");

  call->changed = request->required_bytes > backing->capacity;
  sim_backing_expand(backing, request->required_bytes);
  call->response.capacity = backing->capacity;
  call->response.node_expansion_required = TRUE;
  return TRUE;
}

static guint64 free_capacity(const SimWorld *world) {
  return SIM_PLUGIN_POOL_BYTES - MIN(world->provisioned, SIM_PLUGIN_POOL_BYTES);
}

gboolean sim_call_serve_controller(SimPluginCall *call) {
  switch (call->info.request->call) {
  case SIM_CALL_CREATE_VOLUME:
    return create_volume(call);
  case SIM_CALL_DELETE_VOLUME:
    delete_volume(call);
    return TRUE;
  case SIM_CALL_CONTROLLER_PUBLISH:
    return attach(call);
  case SIM_CALL_CONTROLLER_UNPUBLISH:
    detach(call);
    return TRUE;
  case SIM_CALL_CONTROLLER_EXPAND:
    return expand(call);
  case SIM_CALL_VALIDATE_CAPABILITIES:
    call->response.confirmed = TRUE;
    return TRUE;
  case SIM_CALL_GET_CAPACITY:
    call->response.capacity = free_capacity(call->plugin->world);
    return TRUE;
  default:
    return TRUE;
  }
}
