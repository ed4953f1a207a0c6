/* The Controller service. Arguments have been checked. */
#include "plugin/plugin.h"
#include "plugin/simulated/state.h"
#include "world/node.h"
#include "world/volume.h"

#define DEFAULT_CAPACITY SIM_GIB

enum {
  MAX_ID_BYTES = 128, /* As for any string in CSI. */
};

static guint64 capacity_asked(const SimRequest *request) {
  if (request->required_bytes != 0)
    return request->required_bytes;
  return request->limit_bytes != 0 ? MIN(request->limit_bytes, DEFAULT_CAPACITY) : DEFAULT_CAPACITY;
}

static gboolean capacity_suits(const SimRequest *request, guint64 capacity) {
  return capacity >= request->required_bytes &&
         (request->limit_bytes == 0 || capacity <= request->limit_bytes);
}

/* A volume's ID is its name, or a digest of one that is too long. */
static SimBacking *backing_for(SimWorld *world, const char *name) {
  if (strlen(name) <= MAX_ID_BYTES)
    return sim_world_backing(world, name);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
  return sim_world_backing(world, digest);
}

static gboolean create_volume(SimSimulated *driver, SimDriverCall *call) {
  const SimRequest *request = call->info.request;
  SimBacking *backing = call->info.backing;
  if (backing == NULL)
    backing = call->info.backing = backing_for(driver->world, request->name);

  if (!backing->exists) {
    g_autoptr(GError) error = NULL;
    if (!sim_backing_create(backing, capacity_asked(request), &error))
      return sim_call_refuse(call, SIM_CODE_RESOURCE_EXHAUSTED, "%s", error->message);
    g_hash_table_insert(driver->origins, backing, (gpointer)request);
    call->changed = TRUE;
  } else if (!capacity_suits(request, backing->capacity)) {
    return sim_call_refuse(call, SIM_CODE_ALREADY_EXISTS,
                           "a volume named %s exists with another capacity", request->name);
  }

  sim_created_names_add(&driver->names, request->name, backing);
  call->response.volume_id = backing->external_id;
  call->response.capacity = backing->capacity;
  if (backing->spec != NULL)
    call->response.context = backing->spec->context;
  return TRUE;
}

/* It differs for each volume and node, so that one handed to the wrong call shows. */
static SimMap publish_context(SimArena *arena, const SimCallInfo *call) {
  const SimPair pairs[] = {{"device", "/dev/" SIM_PLUGIN_NAME},
                           {"node", call->node->name},
                           {"volume", call->backing->external_id}};
  return (SimMap){sim_arena_copy(arena, pairs, sizeof pairs), G_N_ELEMENTS(pairs), TRUE};
}

static gboolean attach(SimSimulated *driver, SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  if (info->node == NULL)
    return sim_call_refuse(call, SIM_CODE_NOT_FOUND, "there is no node %s", info->request->node_id);

  call->changed = sim_backing_attach(
      info->backing, info->node, info->request->capability.access_mode, info->request->readonly);
  SimVolumeOnNode *on_node = sim_backing_on_node(info->backing, info->node);
  if (call->changed)
    g_hash_table_insert(driver->origins, on_node, (gpointer)info->request);
  call->response.context = on_node->publish_context.given
                               ? on_node->publish_context
                               : publish_context(driver->world->arena, info);
  return TRUE;
}

static gboolean expand(SimDriverCall *call) {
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

gboolean sim_simulated_serve_controller(SimSimulated *driver, SimDriverCall *call) {
  switch (call->info.request->call) {
  case SIM_CALL_CREATE_VOLUME:
    return create_volume(driver, call);
  case SIM_CALL_DELETE_VOLUME:
    sim_call_delete_volume(call);
    g_hash_table_remove(driver->origins, call->info.backing);
    return TRUE;
  case SIM_CALL_CONTROLLER_PUBLISH:
    return attach(driver, call);
  case SIM_CALL_CONTROLLER_UNPUBLISH:
    sim_call_detach(call);
    return TRUE;
  case SIM_CALL_CONTROLLER_EXPAND:
    return expand(call);
  case SIM_CALL_VALIDATE_CAPABILITIES:
    call->response.confirmed = TRUE;
    return TRUE;
  case SIM_CALL_GET_CAPACITY:
    call->response.capacity = free_capacity(driver->world);
    return TRUE;
  default:
    return TRUE;
  }
}
