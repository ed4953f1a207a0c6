/* The FUSE disk's bind mounts. */
#include <errno.h>
#include <fcntl.h>
#include <libmount.h>
#include <stdio.h>
#include <sys/mount.h>

#include "base/error.h"
#include "disk/fuse.h"
#include "fusefs/server.h"

typedef struct libmnt_table MountTable;
typedef struct libmnt_iter MountIter;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MountTable, mnt_unref_table)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MountIter, mnt_free_iter)

static SimFd open_source(const SimRoot *root, const SimViewRef *view, const char *source) {
  if (view == NULL)
    return sim_fuse_open(root, source, O_PATH);
  const SimFuseDisk *fuse = root->disk->state;
  g_autofree char *dir = g_strconcat(fuse->link.dir, "/", view->dir, NULL);
  g_auto(SimFd) top = open(dir, O_PATH | O_CLOEXEC);
  return top < 0 ? -1 : sim_open_in_root(top, source, O_PATH);
}

/* Only a mount can lead to what has no name. The server is asked, because the kernel does not know
 * what another node has removed. */
static gboolean is_removed(int fd, const struct statx *known) {
  struct stat status;
  return (known->stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0 && fstat(fd, &status) == 0 &&
         status.st_nlink == 0;
}

/* The kernel gives a mount's ID out again once it is gone, so what the mount shows counts too. */
static char *identify(const struct statx *top) {
  return g_strdup_printf("%llu %u:%u %llu", top->stx_mnt_id, top->stx_dev_major, top->stx_dev_minor,
                         top->stx_ino);
}

static int answer_failed_mount(const SimDisk *disk, int errnum) {
  if (errnum != ENOSPC)
    return sim_fuse_answer(disk, errnum);
  GError *error = NULL;
  sim_fail(&error, SIM_ERROR_FAILED,
           "this machine allows no more mounts; raise fs.mount-max, or use --disk memory");
  sim_sched_abort(disk->sched, error);
  return errnum;
}

int sim_fuse_mount(SimRoot *root, const SimViewRef *view, const char *source, const char *target,
                   gboolean read_only) {
  g_auto(SimFd) to = sim_fuse_open(root, target, O_PATH);
  if (to < 0)
    return errno;
  g_auto(SimFd) from = open_source(root, view, source);
  if (from < 0)
    return sim_fuse_answer(root->disk, errno);
  struct statx top = sim_fuse_peek(((SimFuseRoot *)root->state)->fd);
  struct statx point = sim_fuse_peek(to);
  if (point.stx_mnt_id == top.stx_mnt_id && point.stx_ino == top.stx_ino)
    return EINVAL;
  struct statx shown = sim_fuse_peek(from);
  if (is_removed(from, &shown) || is_removed(to, &point))
    return ENOENT;
  if (S_ISDIR(shown.stx_mode) != S_ISDIR(point.stx_mode))
    return ENOTDIR;

  /* A plain bind would be a peer of its source, and what is later mounted on one would appear on
   * the other. */
  g_auto(SimFd) clone = sim_mount_clone(from, "", read_only ? SIM_CLONE_READ_ONLY : 0);
  if (clone < 0 || sim_mount_attach(clone, to) != 0)
    return answer_failed_mount(root->disk, errno);
  SimFuseDisk *fuse = root->disk->state;
  if (sim_root_is_host(root)) {
    struct statx made = sim_fuse_peek(clone);
    g_hash_table_add(fuse->host_mounts, identify(&made));
  }
  return 0;
}

/* umount2() takes no descriptor, and would count an open one as a use of the mount. */
static int unmount_name(const SimRoot *root, const char *path, gboolean lazy) {
  const char *name = NULL;
  g_auto(SimFd) dir = sim_fuse_open_parent(root, path, &name);
  if (dir < 0)
    return errno;
  if (*name == '\0' || strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
    return EINVAL;
  g_autofree char *by_dir = g_strdup_printf("/proc/self/fd/%d/%s", dir, name);
  return umount2(by_dir, UMOUNT_NOFOLLOW | (lazy ? MNT_DETACH : 0)) == 0
             ? 0
             : sim_fuse_answer(root->disk, errno);
}

/* Gives the path, free of symlinks and dots, of the mount that `path` leads to. */
static int find_mount_point(const SimRoot *root, const char *path, char **out_path) {
  g_auto(SimFd) fd = sim_fuse_open(root, path, O_PATH);
  if (fd < 0)
    return errno;
  g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", fd);
  g_autofree char *whole = g_file_read_link(link, NULL);
  const char *dir = ((SimFuseRoot *)root->state)->dir;
  struct statx known = sim_fuse_peek(fd);
  if (whole == NULL || !g_str_has_prefix(whole, dir))
    return EINVAL;
  if (g_str_has_suffix(whole, " (deleted)") && is_removed(fd, &known))
    *strrchr(whole, ' ') = '\0';
  *out_path = g_strdup(whole + strlen(dir));
  return 0;
}

static int unmount_path(const SimRoot *root, const char *path, gboolean lazy) {
  int errnum = unmount_name(root, path, lazy);
  if (errnum != EINVAL)
    return errnum;
  g_autofree char *plain = NULL;
  errnum = find_mount_point(root, path, &plain);
  return errnum != 0 ? errnum : unmount_name(root, plain, lazy);
}

static struct statx peek_path(const SimRoot *root, const char *path, int flags) {
  g_auto(SimFd) fd = sim_fuse_open(root, path, O_PATH | flags);
  return fd >= 0 ? sim_fuse_peek(fd) : (struct statx){0};
}

int sim_fuse_unmount(SimRoot *root, const char *path, gboolean lazy) {
  SimFuseDisk *fuse = root->disk->state;
  if (!sim_root_is_host(root))
    return unmount_path(root, path, lazy);
  struct statx top = peek_path(root, path, 0);
  g_autofree char *identity = identify(&top);
  if ((top.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0 &&
      !g_hash_table_contains(fuse->host_mounts, identity))
    return EPERM;
  int errnum = unmount_path(root, path, lazy);
  if (errnum == 0)
    g_hash_table_remove(fuse->host_mounts, identity);
  return errnum;
}

/* Finds the root that a mount point lies in, and its path there. */
static SimRoot *find_root(const SimFuseDisk *fuse, const char *target, const char **out_path) {
  gsize length = strlen(fuse->link.dir);
  if (strncmp(target, fuse->link.dir, length) != 0 ||
      (target[length] != '/' && target[length] != '\0')) {
    *out_path = target + 1;
    return fuse->host_root;
  }
  length = strlen(fuse->nodes_dir);
  if (strncmp(target, fuse->nodes_dir, length) != 0 || target[length] != '/')
    return NULL;
  const char *name = target + length + 1;
  const char *slash = strchr(name, '/');
  if (slash == NULL)
    return NULL;
  g_autofree char *node = g_strndup(name, (gsize)(slash - name));
  *out_path = slash + 1;
  return g_hash_table_lookup(fuse->roots, node);
}

/* The number of the volume's view that holds a path of the filesystem, or 0. */
static guint view_of(const char *path) {
  static const char prefix[] = "/" FUSEFS_VOLUMES_DIR "/";
  if (!g_str_has_prefix(path, prefix))
    return 0;
  const char *name = path + strlen(prefix);
  const char *at = memrchr(name, '@', strcspn(name, "/"));
  return at != NULL ? (guint)strtoul(at + 1, NULL, 10) : 0;
}

int sim_fuse_list_mounts(SimDisk *disk, const char *table, SimDiskMountFunc func, gpointer data) {
  const SimFuseDisk *fuse = disk->state;
  g_autoptr(MountTable) mounts = mnt_new_table();
  g_autoptr(MountIter) iter = mnt_new_iter(MNT_ITER_FORWARD);
  int result = mounts && iter ? mnt_table_parse_file(mounts, table) : -ENOMEM;
  if (result != 0)
    return sim_fuse_answer(disk, -result);
  for (struct libmnt_fs *mount; mnt_table_next_fs(mounts, iter, &mount) == 0;) {
    const char *path = NULL;
    SimRoot *root = find_root(fuse, mnt_fs_get_target(mount), &path);
    if (root != NULL && mnt_fs_get_devno(mount) == fuse->device)
      sim_disk_report_mount(root, path, view_of(mnt_fs_get_root(mount)), func, data);
  }
  return 0;
}

/* Unmounts all that is on the path, and adds what it holds to `pending`. */
static int clear_path(SimRoot *root, const char *path, GPtrArray *pending) {
  struct statx file = peek_path(root, path, O_NOFOLLOW);
  for (; (file.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
       file = peek_path(root, path, O_NOFOLLOW)) {
    int errnum = unmount_name(root, path, TRUE);
    if (errnum != 0)
      return errnum;
  }
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  int errnum = S_ISDIR(file.stx_mode) ? root->disk->backend->list(root, path, names) : 0;
  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add(pending, g_strconcat(path, "/", names->pdata[i], NULL));
  return errnum;
}

/* Searches the node's own directories, since the mount table has every other node's mounts too. */
int sim_fuse_unmount_all(SimRoot *root) {
  g_assert(!sim_root_is_host(root));
  g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);
  int errnum = root->disk->backend->list(root, ".", pending);
  while (errnum == 0 && pending->len > 0) {
    g_autofree char *path = g_ptr_array_steal_index(pending, pending->len - 1);
    errnum = clear_path(root, path, pending);
  }
  return errnum;
}
