#include "disk/outside.h"

#include <errno.h>
#include <libmount.h>

#include "base/error.h"
#include "disk/fuse.h"

gboolean sim_disk_has_faults(const SimDisk *disk) {
  return disk->faults != NULL;
}

static gboolean has_hung(gpointer id, gpointer hangs, gpointer disk) {
  guint64 count = 0;
  return hangs != NULL && sim_disk_count_strikes(disk, GPOINTER_TO_UINT(id), &count, NULL) &&
         count > 0;
}

gboolean sim_disk_is_hanging(SimDisk *disk) {
  return disk->faults != NULL && g_hash_table_find(disk->faults, has_hung, disk) != NULL;
}

SimWake sim_disk_await_heal(SimDisk *disk, SimDuration timeout) {
  return sim_cond_wait(disk->sched, &disk->healed, timeout);
}

char *sim_contents_host_dir(SimContents *contents, SimRoot *root, GError **error) {
  const SimViewRef *view = NULL;
  int errnum = sim_contents_view(contents, root, &view);
  if (errnum == 0)
    return g_build_filename(((SimFuseDisk *)root->disk->state)->link.dir, view->dir, NULL);
  sim_fail_errno(error, errnum, "cannot show a directory to %s", root->name);
  return NULL;
}

void sim_contents_adopt(SimDisk *disk, SimContents *contents, int fd) {
  struct statx file = sim_fuse_peek(fd);
  sim_contents_move(contents, sim_fuse_id_of(disk, &file));
}

gboolean sim_root_holds(const SimRoot *root, int fd) {
  struct statx file = sim_fuse_peek(fd);
  return fusefs_id_view(sim_fuse_id_of(root->disk, &file)) == fusefs_id_view(root->top);
}

struct SimMountTable {
  struct libmnt_table *mounts;
  struct libmnt_iter *iter;
};

SimMountTable *sim_mount_table_read(GError **error) {
  g_autoptr(SimMountTable) table = g_new(SimMountTable, 1);
  *table = (SimMountTable){mnt_new_table(), mnt_new_iter(MNT_ITER_FORWARD)};
  int result = table->mounts != NULL && table->iter != NULL
                   ? mnt_table_parse_file(table->mounts, "/proc/self/mountinfo")
                   : -ENOMEM;
  if (result == 0)
    return g_steal_pointer(&table);
  sim_fail_errno(error, -result, "cannot read the mount table");
  return NULL;
}

void sim_mount_table_free(SimMountTable *table) {
  if (table == NULL)
    return;
  mnt_unref_table(table->mounts);
  mnt_free_iter(table->iter);
  g_free(table);
}

GPtrArray *sim_mount_table_on(SimMountTable *table, const SimRoot *root) {
  const char *dir = ((const SimFuseRoot *)root->state)->dir;
  GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
  mnt_reset_iter(table->iter, MNT_ITER_FORWARD);
  for (struct libmnt_fs *line; mnt_table_next_fs(table->mounts, table->iter, &line) == 0;) {
    if (!g_str_has_prefix(mnt_fs_get_target(line), dir))
      continue;
    SimKernelMount mount = {mnt_fs_get_id(line), mnt_fs_get_devno(line), mnt_fs_get_root(line),
                            mnt_fs_get_target(line) + strlen(dir)};
    g_ptr_array_add(found, g_memdup2(&mount, sizeof mount));
  }
  return found;
}
