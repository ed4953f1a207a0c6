/* What only a strict driver refuses: all else that the CSI specification has it refuse. */
#include "plugin/simulated/state.h"
#include "world/node.h"
#include "world/order.h"

static gboolean is_teardown(SimCall call) {
  return call == SIM_CALL_NODE_UNSTAGE || call == SIM_CALL_NODE_UNPUBLISH;
}

/* The topmost mount on the path that a node call is about. */
static const SimMount *mount_named(const SimCallInfo *call) {
  gboolean staging =
      call->request->call == SIM_CALL_NODE_STAGE || call->request->call == SIM_CALL_NODE_UNSTAGE;
  return sim_node_mount_at(call->node, staging ? call->staging_path : call->target_path);
}

static gboolean is_published_elsewhere(const SimCallInfo *call) {
  if (call->request->call != SIM_CALL_NODE_PUBLISH || mount_named(call) != NULL ||
      !sim_access_is_single_node(call->request->capability.access_mode))
    return FALSE;
  SIM_EACH_LINK (SimMount, mount, sim_backing_on_node(call->backing, call->node)->mounts)
    if (mount->is_target)
      return TRUE;
  return FALSE;
}

/* Whether the mount that a teardown is to remove lies beneath another volume's. */
static gboolean is_covered(const SimCallInfo *call) {
  const SimMount *top = is_teardown(call->request->call) ? mount_named(call) : NULL;
  if (top == NULL || top->backing == call->backing)
    return FALSE;
  for (const SimMount *mount = top->below; mount != NULL; mount = mount->below)
    if (mount->backing == call->backing)
      return TRUE;
  return FALSE;
}

static const char *unmet_precondition(const SimCallInfo *call) {
  if (sim_order_unattached(call))
    return "the volume is not attached to this node";
  if (call->request->call == SIM_CALL_NODE_PUBLISH && call->staging_path == NULL &&
      call->node->world->plugin.stage)
    return "the staging path is not set";
  if (sim_order_unstaged(call))
    return "the volume is not staged at that path";
  const SimMount *published = sim_order_still_published(call);
  if (published != NULL && published->backing == call->backing)
    return "the volume is still published";
  if (sim_order_still_mounted(call) != NULL)
    return "the volume is still mounted on that node";
  if (sim_order_in_use(call) != NULL)
    return "the volume is in use";
  if (sim_order_attached_elsewhere(call) != NULL)
    return "the volume is attached to another node";
  if (is_published_elsewhere(call))
    return "the volume has a single-node mode, and is published at another path";
  if (is_covered(call))
    return "another volume is mounted over it";
  return NULL;
}

/* What the call would make, if that is there already: a key of the driver's `origins`. */
static gconstpointer existing_result(const SimCallInfo *call) {
  const SimVolumeOnNode *on_node = sim_backing_find_on_node(call->backing, call->node);
  switch (call->request->call) {
  case SIM_CALL_CREATE_VOLUME:
    return call->backing != NULL && call->backing->exists ? call->backing : NULL;
  case SIM_CALL_CONTROLLER_PUBLISH:
    return on_node != NULL && on_node->attached ? on_node : NULL;
  case SIM_CALL_NODE_STAGE:
    return sim_backing_mount_at(call->backing, call->node, call->staging_path);
  case SIM_CALL_NODE_PUBLISH:
    return sim_backing_mount_at(call->backing, call->node, call->target_path);
  default:
    return NULL;
  }
}

/* Equal strings, lists and maps in requests are the same pointer. */
static const char *difference(const SimRequest *first, const SimRequest *again) {
  const SimCapability *a = &first->capability;
  const SimCapability *b = &again->capability;
  if (a->access_mode != b->access_mode || a->attachment_mode != b->attachment_mode ||
      a->fs_type != b->fs_type || a->mount_flags.items != b->mount_flags.items)
    return "another capability";
  if (first->readonly != again->readonly)
    return "another value of readonly";
  return first->parameters.items != again->parameters.items ? "other parameters" : NULL;
}

static gboolean check_compatible(const SimSimulated *driver, SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  const SimRequest *first = g_hash_table_lookup(driver->origins, existing_result(info));
  const char *differs = first != NULL ? difference(first, info->request) : NULL;
  if (differs != NULL)
    return sim_call_refuse(call, SIM_CODE_ALREADY_EXISTS, "%s was done before with %s",
                           sim_name_of(&sim_call_names, first->call), differs);

  const SimMount *mount = info->request->call == SIM_CALL_NODE_PUBLISH ? mount_named(info) : NULL;
  return mount == NULL || mount->backing == info->backing ||
         sim_call_refuse(call, SIM_CODE_ALREADY_EXISTS, "another volume is mounted at that path");
}

static const char *unmet_range(const SimCallInfo *call) {
  const SimRequest *request = call->request;
  guint64 capacity = call->backing != NULL && call->backing->exists ? call->backing->capacity : 0;
  if (request->call != SIM_CALL_NODE_EXPAND)
    return request->required_bytes > MAX(capacity, SIM_PLUGIN_POOL_BYTES)
               ? "a volume cannot be larger than the pool"
               : NULL;
  if (request->required_bytes > capacity)
    return "the controller has not made the volume that large";
  return request->limit_bytes != 0 && request->limit_bytes < capacity ? "a volume cannot shrink"
                                                                      : NULL;
}

gboolean sim_simulated_check_strictly(const SimSimulated *driver, SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  if (is_teardown(info->request->call) && (info->backing == NULL || !info->backing->exists))
    return sim_call_refuse(call, SIM_CODE_NOT_FOUND, "there is no volume %s",
                           info->request->volume_id);
  const char *unmet = unmet_precondition(info);
  if (unmet != NULL)
    return sim_call_refuse(call, SIM_CODE_FAILED_PRECONDITION, "%s", unmet);
  if (sim_order_wrong_path(info) != NULL)
    return sim_call_refuse(call, SIM_CODE_NOT_FOUND, "the volume is not mounted at that path");
  unmet = unmet_range(info);
  if (unmet != NULL)
    return sim_call_refuse(call, SIM_CODE_OUT_OF_RANGE, "%s", unmet);
  return check_compatible(driver, call);
}
