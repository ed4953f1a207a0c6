#include "world/order.h"

#include "world/node.h"

static gboolean is(const SimCallInfo *call, SimCall kind) {
  return call->request->call == kind && call->backing != NULL;
}

static const SimVolumeOnNode *volume_on_node(const SimCallInfo *call) {
  return call->backing != NULL ? sim_backing_find_on_node(call->backing, call->node) : NULL;
}

static gboolean is_mounted_at(const SimCallInfo *call, const char *path) {
  return sim_backing_mount_at(call->backing, call->node, path) != NULL;
}

static gboolean names_staging_path(const SimCallInfo *call) {
  return call->staging_path != NULL && call->node->world->plugin.stage;
}

const SimCallInfo *sim_order_overlap(const SimCallInfo *call) {
  const SimVolumeOnNode *on_node =
      sim_call_is_node(call->request->call) ? volume_on_node(call) : NULL;
  const GList *oldest = on_node != NULL ? on_node->calls.head : NULL;
  return oldest != NULL && oldest->data != call ? oldest->data : NULL;
}

gboolean sim_order_unattached(const SimCallInfo *call) {
  if (!is(call, SIM_CALL_NODE_STAGE) && !is(call, SIM_CALL_NODE_PUBLISH))
    return FALSE;
  const SimVolumeOnNode *on_node = volume_on_node(call);
  return call->node->world->plugin.attach && (on_node == NULL || !on_node->attached);
}

gboolean sim_order_unstaged(const SimCallInfo *call) {
  return is(call, SIM_CALL_NODE_PUBLISH) && names_staging_path(call) &&
         !is_mounted_at(call, call->staging_path);
}

const SimMount *sim_order_still_published(const SimCallInfo *call) {
  if (call->request->call != SIM_CALL_NODE_UNSTAGE || !names_staging_path(call))
    return NULL;
  GQueue *targets = g_hash_table_lookup(call->node->targets, call->staging_path);
  return targets != NULL ? g_queue_peek_head(targets) : NULL;
}

const SimMount *sim_order_still_mounted(const SimCallInfo *call) {
  if (!is(call, SIM_CALL_CONTROLLER_UNPUBLISH))
    return NULL;
  /* A volume that the provider has lost has no device left to pull. */
  if (!call->backing->exists && call->backing->attached.length == 0)
    return NULL;
  /* Without a node ID, the call detaches from every node. */
  const SimVolumeOnNode *on_node = call->request->node_id == NULL
                                       ? g_queue_peek_head(&call->backing->mounted)
                                       : volume_on_node(call);
  return on_node != NULL && on_node->mounts.tail != NULL ? on_node->mounts.tail->data : NULL;
}

const SimVolumeOnNode *sim_order_in_use(const SimCallInfo *call) {
  if (!is(call, SIM_CALL_DELETE_VOLUME))
    return NULL;
  SimBacking *backing = call->backing;
  return g_queue_peek_head(backing->mounted.length > 0 ? &backing->mounted : &backing->attached);
}

const SimVolumeOnNode *sim_order_attached_elsewhere(const SimCallInfo *call) {
  if (!is(call, SIM_CALL_CONTROLLER_PUBLISH) || call->node == NULL)
    return NULL;
  gboolean wants_alone = sim_access_is_single_node(call->request->capability.access_mode);
  SIM_EACH_LINK (SimVolumeOnNode, on_node,
                 wants_alone ? call->backing->attached : call->backing->exclusive)
    if (on_node->node != call->node)
      return on_node;
  return NULL;
}

const char *sim_order_wrong_path(const SimCallInfo *call) {
  if (!is(call, SIM_CALL_NODE_EXPAND))
    return NULL;
  if (names_staging_path(call) && !is_mounted_at(call, call->staging_path))
    return call->staging_path;
  if (call->target_path != NULL && !is_mounted_at(call, call->target_path))
    return call->target_path;
  return NULL;
}

gboolean sim_plugin_spec_offers(const SimPluginSpec *spec, SimCall call) {
  switch (call) {
  case SIM_CALL_CREATE_VOLUME:
  case SIM_CALL_DELETE_VOLUME:
    return spec->create;
  case SIM_CALL_CONTROLLER_PUBLISH:
  case SIM_CALL_CONTROLLER_UNPUBLISH:
    return spec->attach;
  case SIM_CALL_CONTROLLER_EXPAND:
  case SIM_CALL_NODE_EXPAND:
    return spec->expand;
  case SIM_CALL_NODE_STAGE:
  case SIM_CALL_NODE_UNSTAGE:
    return spec->stage;
  default:
    return TRUE;
  }
}
