/* The Node service. Arguments have been checked. */
#include "world/node.h"

#include <errno.h>

#include "plugin/call.h"
#include "world/path.h"
#include "world/volume.h"

enum {
  DIRECTORY_MODE = 0750,
};

/* Turns the result of a system call into the call's answer. */
static gboolean succeeded(SimPluginCall *call, int failure, const char *action, const char *path) {
  return failure == 0 ||
         sim_call_refuse(call, SIM_CODE_INTERNAL, "cannot %s %s: %s", action,
                         sim_path_label(call->plugin->world, path), g_strerror(failure));
}

/* The orchestrator is to provide this directory. Only a strict plugin holds it to that. */
static gboolean ensure_directory(SimPluginCall *call, const char *path) {
  SimWorld *world = call->plugin->world;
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

static gboolean stage(SimPluginCall *call) {
  const SimCallInfo *info = &call->info;
  if (sim_backing_mount_at(info->backing, info->node, info->staging_path) != NULL)
    return TRUE;
  sim_backing_grow_filesystem(info->backing);
  call->changed = ensure_directory(call, info->staging_path) &&
                  succeeded(call,
                            sim_node_stage(info->node, info->backing, info->staging_path,
                                           asks_read_only(info->request)),
                            "mount on", info->staging_path);
  return call->changed;
}

static int make_target(SimRoot *root, const char *path, gboolean device) {
  int failure = device ? sim_root_touch(root, path) : sim_root_mkdir(root, path, DIRECTORY_MODE);
  return failure == EEXIST ? 0 : failure;
}

static gboolean create_target(SimPluginCall *call, gboolean device) {
  const char *target = call->info.target_path;
  SimRoot *root = call->info.node->root;
  int failure = make_target(root, target, device);
  const char *slash = strrchr(target, '/');
  if (failure == ENOENT && slash != NULL) {
    g_autofree char *parent = g_strndup(target, (gsize)(slash - target));
    if (!ensure_directory(call, parent))
      return FALSE;
    failure = make_target(root, target, device);
  }
  return succeeded(call, failure, "make", target);
}

static gboolean publish(SimPluginCall *call) {
  const SimCallInfo *info = &call->info;
  if (sim_node_mount_at(info->node, info->target_path) != NULL)
    return TRUE;

  gboolean device = info->request->capability.attachment_mode == SIM_ATTACH_BLOCK_DEVICE;
  gboolean read_only = asks_read_only(info->request);
  if (!create_target(call, device))
    return FALSE;
  int failure =
      info->staging_path != NULL && call->plugin->world->plugin.stage
          ? sim_node_publish(info->node, info->staging_path, info->target_path, device, read_only)
          : sim_node_publish_direct(info->node, info->backing, info->target_path, device,
                                    read_only);
  call->changed = failure == 0;
  return succeeded(call, failure, "mount on", info->target_path);
}

static gboolean unmount(SimPluginCall *call, const char *path) {
  if (sim_node_mount_at(call->info.node, path) == NULL)
    return TRUE;
  call->changed = succeeded(call, sim_node_unmount(call->info.node, path, FALSE), "unmount", path);
  return call->changed;
}

static gboolean unpublish(SimPluginCall *call) {
  const char *target = call->info.target_path;
  if (!unmount(call, target))
    return FALSE;
  int failure = sim_root_remove(call->info.node->root, target);
  return failure == ENOENT || succeeded(call, failure, "remove", target);
}

gboolean sim_call_serve_node(SimPluginCall *call) {
  const SimCallInfo *info = &call->info;
  switch (info->request->call) {
  case SIM_CALL_NODE_STAGE:
    return stage(call);
  case SIM_CALL_NODE_UNSTAGE:
    return unmount(call, info->staging_path);
  case SIM_CALL_NODE_PUBLISH:
    return publish(call);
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
