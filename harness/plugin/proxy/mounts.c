/* Keeping the ledger to the kernel's table, whatever the driver says that it has done. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/statvfs.h>

#include "base/error.h"
#include "disk/outside.h"
#include "plugin/proxy/state.h"

/* The kernel gives an ID out again, so the rest counts too. */
static gboolean is_same_mount(const SimKernelMount *a, const SimKernelMount *b) {
  return a->id == b->id && a->device == b->device && g_str_equal(a->top, b->top) &&
         g_str_equal(a->path, b->path);
}

void proxy_watch_path(Proxy *proxy, const SimCallInfo *call) {
  SimCall kind = call->request->call;
  const char *path = kind == SIM_CALL_NODE_STAGE ? call->staging_path : call->target_path;
  if ((kind != SIM_CALL_NODE_STAGE && kind != SIM_CALL_NODE_PUBLISH) || path == NULL)
    return;
  GHashTable *paths = proxy_node(proxy, call->node)->paths;
  const SimCallInfo *latest = g_hash_table_lookup(paths, path);
  if (latest == NULL || latest->request != call->request)
    g_hash_table_insert(paths, (gpointer)path,
                        sim_arena_copy(proxy->world->arena, call, sizeof *call));
}

/* The call that named `path`, or the nearest directory above it. Other mounts are the system's. */
static const SimCallInfo *call_behind(const ProxyNode *host, const char *path) {
  const SimCallInfo *call = g_hash_table_lookup(host->paths, path);
  const char *slash = strrchr(path, '/');
  if (call != NULL || slash == NULL)
    return call;
  g_autofree char *parent = g_strndup(path, (gsize)(slash - path));
  return call_behind(host, parent);
}

/* A volume that has been staged, and never published, has no marker yet. */
static SimBacking *staged_as(const ProxyNode *host, const SimMount *staged,
                             const SimKernelMount *found) {
  const SimKernelMount *known =
      staged != NULL ? g_hash_table_lookup(host->proxy->mounts, staged) : NULL;
  return known != NULL && known->device == found->device && g_str_equal(known->top, found->top)
             ? staged->backing
             : NULL;
}

/* Only a target is marked, since a driver may stage a share that holds many volumes. */
static gboolean identify(const ProxyNode *host, const SimCallInfo *call, const SimMount *staged,
                         const SimKernelMount *found, SimMount *mount, GError **error) {
  g_autofree char *path = g_build_filename(host->root_dir, found->path, NULL);
  g_auto(SimFd) top = open(path, O_PATH | O_CLOEXEC);
  if (top < 0 && sim_errno_is_shortage(errno))
    return sim_fail_errno(error, errno, "cannot open %s", path);
  if (top >= 0 && sim_root_holds(host->node->root, top))
    return TRUE;

  SimBacking *marked = proxy_read_marker(host->proxy, top);
  SimBacking *bound = marked != NULL ? marked : staged_as(host, staged, found);
  mount->backing = bound != NULL ? bound : call->backing;
  if (g_strcmp0(found->path, call->target_path) != 0 || mount->backing == NULL ||
      mount->backing->contents == NULL)
    return TRUE;
  sim_contents_adopt(host->proxy->world->disk, mount->backing->contents, top);
  return marked != NULL || proxy_write_marker(host->proxy, top, mount->backing, error);
}

static gboolean record(const ProxyNode *host, const SimKernelMount *found, GError **error) {
  const SimCallInfo *call = call_behind(host, found->path);
  if (call == NULL)
    return TRUE;
  /* A driver may stage in a directory of its own inside the staging path. */
  gboolean is_target = call->request->call == SIM_CALL_NODE_PUBLISH;
  SimMount mount = {.path = is_target ? found->path : call->staging_path, .is_target = is_target};
  const SimMount *staged = is_target && call->staging_path != NULL
                               ? sim_node_mount_at(host->node, call->staging_path)
                               : NULL;
  if (!identify(host, call, staged, found, &mount, error))
    return FALSE;
  if (staged != NULL && staged->backing == mount.backing)
    mount.source = staged->path;

  SimArena *arena = host->proxy->world->arena;
  SimKernelMount *kept = sim_arena_copy(arena, found, sizeof *found);
  kept->path = sim_arena_intern(arena, found->path);
  kept->top = sim_arena_intern(arena, found->top);
  g_hash_table_insert(host->proxy->mounts, sim_node_record_mount(host->node, &mount), kept);
  proxy_follow_flags(host, kept->path);
  return TRUE;
}

/* Takes the mount out of `table`, and returns whether it was there. */
static gboolean tick_off(GPtrArray *table, const SimKernelMount *mount) {
  guint index = 0;
  if (!g_ptr_array_find_with_equal_func(table, mount, (GEqualFunc)is_same_mount, &index))
    return FALSE;
  g_ptr_array_remove_index(table, index);
  return TRUE;
}

static gboolean follow_node(const ProxyNode *host, SimMountTable *all, GError **error) {
  g_autoptr(GPtrArray) table = sim_mount_table_on(all, host->node->root);
  g_autoptr(GPtrArray) ledger = sim_node_mounts_under(host->node, "");
  for (guint i = ledger->len; i-- > 0;) {
    const SimKernelMount *known = g_hash_table_lookup(host->proxy->mounts, ledger->pdata[i]);
    if (known != NULL && !tick_off(table, known))
      sim_mount_forget(ledger->pdata[i]);
  }
  for (guint i = 0; i < table->len; i++)
    if (!record(host, table->pdata[i], error))
      return FALSE;
  return TRUE;
}

gboolean proxy_follow_mounts(Proxy *proxy, GError **error) {
  struct pollfd change = {proxy->mount_table, POLLPRI};
  if (poll(&change, 1, 0) == 0)
    return TRUE;
  g_autoptr(SimMountTable) table = sim_mount_table_read(error);
  if (table == NULL)
    return FALSE;
  SIM_EACH (host, proxy->nodes)
    if (!follow_node(host, table, error))
      return FALSE;
  return TRUE;
}

/* A bind propagates out of the driver's namespace, but the remount that sets its flags does not. */
void proxy_follow_flags(const ProxyNode *host, const char *path) {
  SimMount *mount = path != NULL ? sim_node_mount_at(host->node, path) : NULL;
  if (mount == NULL || mount->nominal || host->plugin.pid == 0)
    return;
  g_autofree char *inside =
      g_strdup_printf("/proc/%d/root" PROXY_ROOT "/%s", host->plugin.pid, path);
  struct statvfs status;
  if (statvfs(inside, &status) != 0)
    return;
  mount->executable = (status.f_flag & ST_NOEXEC) == 0;
  mount->read_only = (status.f_flag & ST_RDONLY) != 0;
  if (mount->read_only) {
    g_autofree char *outside = g_build_filename(host->root_dir, path, NULL);
    sim_mount_make_read_only(outside);
  }
}

void proxy_follow_staging(SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  if (info->backing == NULL || info->staging_path == NULL || info->stray_path)
    return;
  SimMount *top = sim_node_mount_at(info->node, info->staging_path);
  SimMount *own = top;
  while (own != NULL && own->backing != info->backing)
    own = own->below;

  if (info->request->call == SIM_CALL_NODE_STAGE && own == NULL && (top == NULL || top->nominal)) {
    sim_node_record_mount(
        info->node,
        &(SimMount){.path = info->staging_path, .backing = info->backing, .nominal = TRUE});
    call->changed = TRUE;
  } else if (info->request->call == SIM_CALL_NODE_UNSTAGE && own != NULL && own->nominal) {
    sim_mount_forget(own);
    call->changed = TRUE;
  }
}
