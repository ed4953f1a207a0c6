#include "systems/nomad/model/client/manager.h"

#include "fiber/mutex.h"
#include "systems/nomad/model/client/tracker.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"

#include <errno.h>

enum {
  DIRECTORY_MODE = 0700,
};

struct NomadManager {
  SimPlugin *plugin;
  SimNode *node;
  SimWorld *world;
  SimSwitches switches;
  const char *root;
  gboolean closed;
  NomadTracker tracker;
  GHashTable *locks; /* Volume to SimMutex. */
};

/* One mount, unmount or expansion. */
typedef struct {
  NomadManager *manager;
  const NomadVolumeRef *ref;
  const SimAlloc *alloc;
  const NomadUsage *usage;
  SimTime deadline;
  NomadTrackerKey key;
  NomadPath staging;
  NomadPath target;
  SimMutex *lock; /* While it holds one. */
} Operation;

NomadManager *nomad_manager_new(SimPlugin *plugin, SimNode *node, SimSwitches switches,
                                const char *root) {
  NomadManager *manager = g_new(NomadManager, 1);
  *manager = (NomadManager){
      .plugin = plugin, .node = node, .world = node->world, .switches = switches, .root = root};
  return manager;
}

void nomad_manager_free(NomadManager *manager) {
  if (manager == NULL)
    return;
  nomad_tracker_clear(&manager->tracker);
  g_clear_pointer(&manager->locks, g_hash_table_unref);
  g_free(manager);
}

void nomad_manager_close(NomadManager *manager) {
  manager->closed = TRUE;
}

static Operation begin(NomadManager *manager, const NomadVolumeRef *ref, const SimAlloc *alloc,
                       const NomadUsage *usage, SimTime deadline) {
  const char *namespace = nomad_has(manager, NOMAD_NS_STAGING) ? ref->namespace : NULL;
  const char *id = ref->volume->spec->id;
  return (Operation){
      .manager = manager,
      .ref = ref,
      .alloc = alloc,
      .usage = usage,
      .deadline = deadline,
      .key = {namespace, id, *usage},
      .staging = nomad_staging_path(manager->root, namespace, id, usage),
      .target = nomad_target_path(manager->root, alloc->id, id, usage),
  };
}

static void end(Operation *op) {
  if (op->lock != NULL)
    sim_mutex_unlock_to_newest(op->manager->world->sched, op->lock);
  nomad_path_clear(&op->staging);
  nomad_path_clear(&op->target);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Operation, end)

static SimDuration time_left(const Operation *op) {
  if (op->deadline == SIM_FOREVER)
    return SIM_FOREVER;
  return MAX(op->deadline - sim_now(op->manager->world->sched), 0);
}

static SimMutex *lock_for(const Operation *op) {
  NomadManager *manager = op->manager;
  if (manager->locks == NULL)
    manager->locks = g_hash_table_new(NULL, NULL);
  /* A record from before the upgrade has no namespace, and so takes another lock. */
  gpointer key = op->key.namespace != NULL ? (gpointer)op->ref->volume : (gpointer)op->key.id;
  SimMutex *lock = g_hash_table_lookup(manager->locks, key);
  if (lock == NULL) {
    lock = sim_arena_array(manager->world->arena, SimMutex, 1);
    g_hash_table_insert(manager->locks, key, lock);
  }
  return lock;
}

/* Returns FALSE if the deadline passes, or the agent stops, before the volume is free. */
static gboolean take_turn(Operation *op) {
  if (!nomad_has(op->manager, NOMAD_NODE_SERIAL))
    return TRUE;
  SimMutex *lock = lock_for(op);
  if (sim_mutex_lock(op->manager->world->sched, lock, time_left(op)) == SIM_WOKEN)
    op->lock = lock;
  return op->lock != NULL;
}

static SimResponse send_request(const Operation *op, const SimRequest *request) {
  if (!nomad_work(op->manager->world->sched, NOMAD_NODE_CALL))
    return (SimResponse){.code = SIM_CODE_CANCELLED, .message = "the agent is shutting down"};
  if (op->manager->closed)
    return (SimResponse){.code = SIM_CODE_UNAVAILABLE, .message = "the plugin was stopped"};
  return sim_plugin_call(op->manager->plugin, op->manager->node, request, time_left(op));
}

static gboolean is_done_or_unknown(const SimResponse *response) {
  return response->code == SIM_CODE_OK || response->code == SIM_CODE_NOT_FOUND;
}

static gboolean fail_on_disk(GError **error, const char *action, int errnum) {
  return nomad_fail(error, NOMAD_ERROR_FAILED, "cannot %s: %s", action, g_strerror(errnum));
}

static gboolean is_missing(const Operation *op, const NomadPath *path) {
  return sim_root_stat(op->manager->node->root, path->on_host, NULL) == ENOENT;
}

static gboolean make_directory(const Operation *op, const char *path, GError **error) {
  if (!nomad_work(op->manager->world->sched, NOMAD_MOUNT_SETUP))
    return nomad_fail_cancelled(error);
  int errnum = sim_root_mkdir_all(op->manager->node->root, path, DIRECTORY_MODE);
  return errnum == 0 || errnum == EEXIST || fail_on_disk(error, "create a directory", errnum);
}

static SimCapability capability_of(const NomadUsage *usage, NomadMountOptions options) {
  SimCapability capability = {usage->modes.access, usage->modes.attachment};
  if (usage->modes.attachment != SIM_ATTACH_BLOCK_DEVICE) {
    capability.fs_type = options.fs_type;
    capability.mount_flags = usage->mount_flags.len > 0 ? usage->mount_flags : options.flags;
  }
  return capability;
}

static SimRequest mount_request(const Operation *op, SimCall call, const NomadGrant *grant) {
  return (SimRequest){
      .call = call,
      .volume_id = grant->ref.external_id,
      .staging_path = op->manager->world->plugin.stage ? op->staging.for_plugin : NULL,
      .capability = capability_of(op->usage, grant->mount_options),
      .volume_context = nomad_has(op->manager, NOMAD_NODE_CONTEXT) ? grant->context : (SimMap){0},
      .publish_context = grant->publish_context,
      .secrets = grant->secrets,
  };
}

static gboolean stage(const Operation *op, const NomadGrant *grant, GError **error) {
  NomadManager *manager = op->manager;
  if (!make_directory(op, op->staging.on_host, error))
    return FALSE;
  gboolean mounted = FALSE;
  int errnum = nomad_test_mount_point(manager->node->root, op->staging.on_host, &mounted);
  if (errnum != 0)
    return fail_on_disk(error, "examine the staging path", errnum);
  if (mounted) {
    sim_world_note(manager->world, manager->node, op->ref->volume,
                   "%s is already a mount point, so NodeStageVolume is skipped",
                   op->staging.on_host);
    return TRUE;
  }

  SimRequest request = mount_request(op, SIM_CALL_NODE_STAGE, grant);
  if (!nomad_has(manager, NOMAD_STAGE_EXT_ID))
    request.volume_id = op->key.id;
  SimResponse response = send_request(op, &request);
  return response.code == SIM_CODE_OK || nomad_fail_call(error, request.call, &response);
}

static gboolean publish(const Operation *op, const NomadGrant *grant, GError **error) {
  NomadManager *manager = op->manager;
  g_autofree char *parent = g_path_get_dirname(op->target.on_host);
  if (!make_directory(op, nomad_has(manager, NOMAD_PLUGIN_TARGET) ? parent : op->target.on_host,
                      error))
    return FALSE;
  gboolean mounted = FALSE;
  int errnum = nomad_test_mount_point(manager->node->root, op->target.on_host, &mounted);
  if (errnum != 0 && errnum != ENOENT)
    return fail_on_disk(error, "examine the target path", errnum);
  if (errnum == 0 && mounted) {
    sim_world_note(manager->world, manager->node, op->ref->volume,
                   "%s is already a mount point, so NodePublishVolume is skipped",
                   op->target.on_host);
    return TRUE;
  }

  SimRequest request = mount_request(op, SIM_CALL_NODE_PUBLISH, grant);
  request.target_path = op->target.for_plugin;
  request.readonly = op->usage->read_only;
  SimResponse response = send_request(op, &request);
  return response.code == SIM_CODE_OK || nomad_fail_call(error, request.call, &response);
}

gboolean nomad_manager_mount(NomadManager *manager, const NomadGrant *grant, const SimAlloc *alloc,
                             const NomadUsage *usage, const char **out_target, GError **error) {
  g_auto(Operation) op = begin(manager, &grant->ref, alloc, usage, SIM_FOREVER);
  if (!take_turn(&op))
    return nomad_fail_cancelled(error);

  gboolean track_first = nomad_has(manager, NOMAD_TRACK_FIRST);
  if (track_first)
    nomad_tracker_add(&manager->tracker, &op.key, alloc);
  if ((manager->world->plugin.stage && !stage(&op, grant, error)) || !publish(&op, grant, error)) {
    if (track_first)
      nomad_tracker_remove(&manager->tracker, &op.key, alloc);
    return FALSE;
  }
  if (!track_first)
    nomad_tracker_add(&manager->tracker, &op.key, alloc);
  *out_target = sim_arena_intern(manager->world->arena, op.target.on_host);
  return TRUE;
}

const char *nomad_manager_adopt(NomadManager *manager, const NomadVolumeRef *ref,
                                const SimAlloc *alloc, const NomadUsage *usage) {
  g_auto(Operation) op = begin(manager, ref, alloc, usage, SIM_FOREVER);
  nomad_tracker_add(&manager->tracker, &op.key, alloc);
  return sim_arena_intern(manager->world->arena, op.target.on_host);
}

/* What the host shows afterwards counts for more than what the plugin says. */
static gboolean unpublish(const Operation *op, GError **error) {
  SimRequest request = {.call = SIM_CALL_NODE_UNPUBLISH,
                        .volume_id = op->ref->external_id,
                        .target_path = op->target.for_plugin};
  SimResponse response = send_request(op, &request);
  if (sim_cancelled(op->manager->world->sched))
    return nomad_fail_cancelled(error);
  if (is_missing(op, &op->target))
    return is_done_or_unknown(&response) || strstr(response.message, "no mount point") != NULL ||
           nomad_fail_call(error, request.call, &response);

  int errnum = sim_root_remove(op->manager->node->root, op->target.on_host);
  if (errnum == 0 || response.code == SIM_CODE_NOT_FOUND)
    return TRUE;
  if (response.code != SIM_CODE_OK)
    return nomad_fail_call(error, request.call, &response);
  return fail_on_disk(error, "remove the target path", errnum);
}

static void use_legacy_staging(Operation *op) {
  nomad_path_clear(&op->staging);
  op->staging = nomad_staging_path(op->manager->root, NULL, op->key.id, op->usage);
}

static gboolean unstage(Operation *op, GError **error) {
  if (op->key.namespace != NULL && is_missing(op, &op->staging))
    use_legacy_staging(op);
  SimRequest request = {.call = SIM_CALL_NODE_UNSTAGE,
                        .volume_id = op->ref->external_id,
                        .staging_path = op->staging.for_plugin};
  SimResponse response = send_request(op, &request);
  return is_done_or_unknown(&response) || nomad_fail_call(error, request.call, &response);
}

gboolean nomad_manager_unmount(NomadManager *manager, const NomadVolumeRef *ref,
                               const SimAlloc *alloc, const NomadUsage *usage, SimTime deadline,
                               GError **error) {
  g_auto(Operation) op = begin(manager, ref, alloc, usage, deadline);
  /* Nomad takes a turn that never came for a success. */
  if (!take_turn(&op))
    return TRUE;
  if (!unpublish(&op, error))
    return FALSE;
  guint others = nomad_tracker_remove(&manager->tracker, &op.key, alloc);
  if (!manager->world->plugin.stage)
    return TRUE;
  if (others == 0)
    return unstage(&op, error);
  sim_world_note(manager->world, manager->node, ref->volume,
                 "the usage tracker counts %u more on %s, so NodeUnstageVolume is skipped", others,
                 op.staging.on_host);
  return TRUE;
}

gboolean nomad_manager_expand(NomadManager *manager, const NomadVolumeRef *ref,
                              const SimAlloc *alloc, const NomadUsage *usage, guint64 capacity,
                              SimTime deadline, GError **error) {
  g_auto(Operation) op = begin(manager, ref, alloc, usage, deadline);
  if (!take_turn(&op))
    return TRUE;
  if (op.key.namespace != NULL && !nomad_has(manager, NOMAD_EXPAND_NS)) {
    sim_world_note(manager->world, manager->node, ref->volume,
                   "the plugin's path %s is not found on the host, so the legacy one is sent",
                   op.staging.for_plugin);
    use_legacy_staging(&op);
  } else if (op.key.namespace != NULL && is_missing(&op, &op.staging)) {
    use_legacy_staging(&op);
  }
  SimRequest request = {
      .call = SIM_CALL_NODE_EXPAND,
      .volume_id = ref->external_id,
      .staging_path = op.staging.for_plugin,
      .target_path = op.target.for_plugin,
      .capability = {.access_mode = usage->modes.access,
                     .attachment_mode = usage->modes.attachment},
      .required_bytes = capacity,
  };
  SimResponse response = send_request(&op, &request);
  return is_done_or_unknown(&response) || nomad_fail_call(error, request.call, &response);
}
