/* The Node service. Arguments have been checked. */
#include "world/node.h"

#include <errno.h>

#include "plugin/simulated/state.h"
#include "world/path.h"
#include "world/volume.h"

enum {
  DIRECTORY_MODE = 0750,
};

/* Turns the result of a system call into the call's answer. */
static gboolean succeeded(SimDriverCall *call, int failure, const char *action, const char *path) {
  return failure == 0 ||
         sim_call_refuse(call, SIM_CODE_INTERNAL, "cannot %s %s: %s", action,
                         sim_path_label(call->server->world, path), g_strerror(failure));
}

/* The orchestrator is to provide this directory. Only a strict plugin holds it to that. */
static gboolean ensure_directory(SimDriverCall *call, const char *path) {
  SimWorld *world = call->server->world;
  SimRoot *root = call->info.node->root;
  if (world->plugin.strict && sim_root_stat(root, path, NULL) == ENOENT)
    return sim_call_refuse(call, SIM_CODE_FAILED_PRECONDITION, "the directory %s does not exist",
                           sim_path_label(world, path));
  return succeeded(call, sim_root_mkdir_all(root, path, DIRECTORY_MODE), "make", path);
}

/* As for mount(8), a flag may hold several options, and the last of "ro" and "rw" counts. */
static gboolean flags_say_read_only(SimStrings flags) {
  gboolean read_only = FALSE;
  SIM_EACH (flag, flags) {
    g_auto(GStrv) options = g_strsplit(*flag, ",", -1);
    for (char **option = options; *option != NULL; option++)
      read_only = g_str_equal(*option, "ro") || (read_only && !g_str_equal(*option, "rw"));
  }
  return read_only;
}

static gboolean asks_read_only(const SimRequest *request) {
  return request->readonly || sim_access_is_reader_only(request->capability.access_mode) ||
         flags_say_read_only(request->capability.mount_flags);
}

/* Ends a call that has tried to mount on `path`. As with most drivers, a fresh mount grows the
 * filesystem to fill its device. */
static gboolean mounted(SimSimulated *driver, SimDriverCall *call, int failure, const char *path) {
  if (!succeeded(call, failure, "mount on", path))
    return FALSE;
  SimMount *mount = sim_node_mount_at(call->info.node, path);
  g_hash_table_insert(driver->origins, mount, (gpointer)call->info.request);
  if (mount->source == NULL)
    sim_backing_grow_filesystem(mount->backing);
  call->changed = TRUE;
  return TRUE;
}

static gboolean stage(SimSimulated *driver, SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  const char *path = info->staging_path;
  if (sim_backing_mount_at(info->backing, info->node, path) != NULL)
    return TRUE;
  if (!ensure_directory(call, path))
    return FALSE;
  int failure = sim_node_stage(info->node, info->backing, path, asks_read_only(info->request));
  return mounted(driver, call, failure, path);
}

static int make_target(SimNode *node, const char *path, gboolean device) {
  gboolean existed = device && sim_root_peek(node->root, path, NULL) == 0;
  int failure =
      device ? sim_root_touch(node->root, path) : sim_root_mkdir(node->root, path, DIRECTORY_MODE);
  /* Before CSI 1.0 the orchestrator made the directory, and after an upgrade it counts on the
   * plugin to remove it. Only in a simulated node can that be nobody else's directory. */
  gboolean adopts = failure == EEXIST && !sim_root_is_host(node->root);
  if ((failure == 0 && !existed) || adopts)
    sim_node_own_target(node, path, device ? SIM_FILE_REGULAR : SIM_FILE_DIRECTORY);
  return failure == EEXIST ? 0 : failure;
}

static gboolean create_target(SimDriverCall *call, gboolean device) {
  const char *target = call->info.target_path;
  int failure = make_target(call->info.node, target, device);
  const char *slash = strrchr(target, '/');
  if (failure == ENOENT && slash != NULL) {
    g_autofree char *parent = g_strndup(target, (gsize)(slash - target));
    if (!ensure_directory(call, parent))
      return FALSE;
    failure = make_target(call->info.node, target, device);
  }
  return succeeded(call, failure, "make", target);
}

static gboolean publish(SimSimulated *driver, SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  if (sim_node_mount_at(info->node, info->target_path) != NULL)
    return TRUE;

  gboolean device = info->request->capability.attachment_mode == SIM_ATTACH_BLOCK_DEVICE;
  gboolean read_only = asks_read_only(info->request);
  if (!create_target(call, device))
    return FALSE;
  int failure =
      info->staging_path != NULL && driver->world->plugin.stage
          ? sim_node_publish(info->node, info->staging_path, info->target_path, device, read_only)
          : sim_node_publish_direct(info->node, info->backing, info->target_path, device,
                                    read_only);
  return mounted(driver, call, failure, info->target_path);
}

/* Like many drivers, one that is not strict does not look at what it unmounts. */
static gboolean spares(const SimDriverCall *call, const char *path) {
  const SimMount *mount = sim_node_mount_at(call->info.node, path);
  return call->server->world->plugin.strict && mount != NULL &&
         mount->backing != call->info.backing;
}

static gboolean unmount(SimDriverCall *call, const char *path) {
  if (sim_node_mount_at(call->info.node, path) == NULL || spares(call, path))
    return TRUE;
  call->changed = succeeded(call, sim_node_unmount(call->info.node, path, FALSE), "unmount", path);
  return call->changed;
}

static gboolean unpublish(SimDriverCall *call) {
  const char *target = call->info.target_path;
  if (spares(call, target))
    return TRUE;
  return unmount(call, target) &&
         succeeded(call, sim_node_remove_target(call->info.node, target), "remove", target);
}

gboolean sim_simulated_serve_node(SimSimulated *driver, SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  switch (info->request->call) {
  case SIM_CALL_NODE_STAGE:
    return stage(driver, call);
  case SIM_CALL_NODE_UNSTAGE:
    return unmount(call, info->staging_path);
  case SIM_CALL_NODE_PUBLISH:
    return publish(driver, call);
  case SIM_CALL_NODE_UNPUBLISH:
    return unpublish(call);
  case SIM_CALL_NODE_EXPAND:
    sim_backing_grow_filesystem(info->backing);
    call->response.capacity = info->backing->capacity;
    return TRUE;
  case SIM_CALL_NODE_GET_STATS:
    if (sim_backing_mount_at(info->backing, info->node, info->target_path) == NULL)
      return sim_call_refuse(call, SIM_CODE_NOT_FOUND, "the volume is not mounted at that path");
    G_GNUC_FALLTHROUGH;
  default:
    call->response.capacity = info->backing->capacity;
    return TRUE;
  }
}
