/* The FUSE disk. Every path is opened with the root as its "/", and each call then works on that
 * descriptor and one name at most, so no path or symlink leads out. */
#include "disk/fuse.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/error.h"
#include "base/process.h"
#include "fusefs/channel.h"
#include "fusefs/server.h"

/* Another process may have put a FIFO or a terminal where a file is expected. */
#define OPEN_SAFELY (O_NONBLOCK | O_NOCTTY)

int sim_fuse_answer(const SimDisk *disk, int errnum) {
  if (sim_errno_is_shortage(errnum)) {
    GError *error = NULL;
    sim_fail_errno(&error, errnum, "the FUSE disk has met a limit of this machine");
    sim_sched_abort(disk->sched, error);
  }
  return errnum;
}

static int errno_of(const SimRoot *root, int result) {
  return result < 0 ? sim_fuse_answer(root->disk, errno) : 0;
}

/* A file stands for its own directory too. */
static SimFd reopen_file(SimFd file, int flags) {
  g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", file);
  return open(link, (flags & ~(O_NOFOLLOW | O_DIRECTORY | O_CREAT)) | O_CLOEXEC);
}

SimFd sim_fuse_open(const SimRoot *root, const char *path, int flags) {
  const SimFuseRoot *state = root->state;
  SimFd fd =
      state->is_file ? reopen_file(state->fd, flags) : sim_open_in_root(state->fd, path, flags);
  if (fd < 0)
    errno = sim_fuse_answer(root->disk, errno);
  return fd;
}

SimFd sim_fuse_open_parent(const SimRoot *root, const char *path, const char **out_name) {
  const char *slash = strrchr(path, '/');
  g_autofree char *parent = slash != NULL ? g_strndup(path, (gsize)(slash - path)) : NULL;
  *out_name = slash != NULL ? slash + 1 : path;
  return sim_fuse_open(root, parent != NULL ? parent : ".", O_PATH | O_DIRECTORY);
}

struct statx sim_fuse_peek(int fd) {
  struct statx known = {0};
  statx(fd, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, STATX_TYPE | STATX_INO | STATX_MNT_ID, &known);
  return known;
}

static void fuse_free(SimDisk *disk) {
  SimFuseDisk *fuse = disk->state;
  g_hash_table_unref(fuse->roots);
  g_hash_table_unref(fuse->host_mounts);
  g_free(fuse->nodes_dir);
  g_free(fuse);
}

static FusefsReply fuse_execute(SimDisk *disk, const FusefsCommand *command) {
  return fusefs_channel_call(((SimFuseDisk *)disk->state)->link.channel, command);
}

static int fuse_open_root(SimRoot *root) {
  SimFuseDisk *fuse = root->disk->state;
  g_autofree char *dir =
      root->name != NULL ? g_strconcat(fuse->nodes_dir, "/", root->name, "/", NULL) : g_strdup("/");
  SimFuseRoot state = {open(dir, O_PATH | O_DIRECTORY | O_CLOEXEC)};
  if (state.fd < 0)
    return errno;
  state.dir = g_steal_pointer(&dir);
  root->state = g_memdup2(&state, sizeof state);
  if (root->name != NULL)
    g_hash_table_insert(fuse->roots, root->name, root);
  else
    fuse->host_root = root;
  return 0;
}

static int fuse_open_private_root(SimRoot *bind, const char *path, gboolean read_only) {
  g_auto(SimFd) source = sim_fuse_open(bind->node, path, O_PATH);
  if (source < 0)
    return errno;
  SimFuseRoot state = {sim_mount_clone(source, "", read_only ? SIM_CLONE_READ_ONLY : 0),
                       .is_file = !S_ISDIR(sim_fuse_peek(source).stx_mode)};
  if (state.fd < 0)
    return sim_fuse_answer(bind->disk, errno);
  bind->state = g_memdup2(&state, sizeof state);
  return 0;
}

static void fuse_close_root(SimRoot *root) {
  SimFuseRoot *state = root->state;
  sim_fd_close(&state->fd);
  g_free(state->dir);
  g_free(state);
}

FusefsId sim_fuse_id_of(const SimDisk *disk, const struct statx *file) {
  dev_t device = makedev(file->stx_dev_major, file->stx_dev_minor);
  return device == ((SimFuseDisk *)disk->state)->device ? file->stx_ino : 0;
}

static SimSpot fuse_locate(SimRoot *root, const char *path, gboolean follow) {
  const char *name = NULL;
  g_auto(SimFd) dir = sim_fuse_open_parent(root, path, &name);
  if (dir < 0)
    return (SimSpot){0};
  g_auto(SimFd) fd = sim_fuse_open(root, path, O_PATH | (follow ? 0 : O_NOFOLLOW));
  struct statx parent = sim_fuse_peek(dir);
  struct statx file = fd >= 0 ? sim_fuse_peek(fd) : (struct statx){0};
  struct statvfs mount = {0};
  fstatvfs(fd >= 0 ? fd : dir, &mount);
  return (SimSpot){.dir = sim_fuse_id_of(root->disk, &parent),
                   .node = sim_fuse_id_of(root->disk, &file),
                   .is_dir = S_ISDIR(file.stx_mode),
                   .mounted = (file.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0,
                   .read_only = (mount.f_flag & ST_RDONLY) != 0};
}

static int fuse_stat(SimRoot *root, const char *path, gboolean follow, mode_t *out_mode,
                     gboolean *out_mounted) {
  g_auto(SimFd) fd = sim_fuse_open(root, path, O_PATH | (follow ? 0 : O_NOFOLLOW));
  if (fd < 0)
    return errno;
  /* A type never changes, and faults have been checked, so the server has nothing to add. */
  struct statx file = sim_fuse_peek(fd);
  *out_mode = file.stx_mode;
  *out_mounted = (file.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
  return 0;
}

static int fuse_lstat(SimRoot *root, const char *path, struct stat *out) {
  g_auto(SimFd) fd = sim_fuse_open(root, path, O_PATH | O_NOFOLLOW);
  if (fd < 0)
    return errno;
  out->st_mode = sim_fuse_peek(fd).stx_mode;
  return S_ISDIR(out->st_mode) ? 0 : errno_of(root, fstat(fd, out));
}

/* The errno of a creation that failed. Linux looks for a removed directory before it looks for a
 * read-only mount, but cannot know of one that another node removed. */
static int creation_errno(const SimRoot *root, const char *path) {
  if (errno != EROFS)
    return errno_of(root, -1);
  const char *name = NULL;
  g_auto(SimFd) dir = sim_fuse_open_parent(root, path, &name);
  struct stat status;
  return dir >= 0 && fstat(dir, &status) == 0 && status.st_nlink == 0 ? ENOENT : EROFS;
}

static int fuse_mkdir(SimRoot *root, const char *path, mode_t mode) {
  const char *name = NULL;
  g_auto(SimFd) dir = sim_fuse_open_parent(root, path, &name);
  return dir < 0 || mkdirat(dir, name, mode) != 0 ? creation_errno(root, path) : 0;
}

static int fuse_symlink(SimRoot *root, const char *target, const char *path) {
  const char *name = NULL;
  g_auto(SimFd) dir = sim_fuse_open_parent(root, path, &name);
  return dir < 0 || symlinkat(target, dir, name) != 0 ? creation_errno(root, path) : 0;
}

static int fuse_remove(SimRoot *root, const char *path) {
  const char *name = NULL;
  g_auto(SimFd) dir = sim_fuse_open_parent(root, path, &name);
  if (dir < 0)
    return errno;
  int errnum = errno_of(root, unlinkat(dir, name, AT_REMOVEDIR));
  return errnum == ENOTDIR ? errno_of(root, unlinkat(dir, name, 0)) : errnum;
}

static int fuse_rename(SimRoot *root, const char *from, const char *to) {
  const char *from_name = NULL;
  const char *to_name = NULL;
  g_auto(SimFd) from_dir = sim_fuse_open_parent(root, from, &from_name);
  if (from_dir < 0)
    return errno;
  g_auto(SimFd) to_dir = sim_fuse_open_parent(root, to, &to_name);
  return to_dir < 0 ? errno : errno_of(root, renameat(from_dir, from_name, to_dir, to_name));
}

static int fuse_list(SimRoot *root, const char *path, GPtrArray *names) {
  g_auto(SimFd) fd = sim_fuse_open(root, path, O_RDONLY | O_DIRECTORY);
  DIR *dir = fd >= 0 ? fdopendir(fd) : NULL;
  if (dir == NULL)
    return errno_of(root, -1);
  sim_fd_steal(&fd);
  for (const struct dirent *entry; errno = 0, (entry = readdir(dir)) != NULL;)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      g_ptr_array_add(names, g_strdup(entry->d_name));
  int errnum = sim_fuse_answer(root->disk, errno);
  closedir(dir);
  return errnum;
}

static int fuse_write(SimRoot *root, const char *path, SimWrite wanted) {
  int flags = O_WRONLY | O_CREAT | OPEN_SAFELY | (wanted.data != NULL ? O_TRUNC : 0);
  g_auto(SimFd) fd = sim_fuse_open(root, path, flags);
  if (fd < 0)
    return creation_errno(root, path);
  int errnum = wanted.data != NULL ? sim_write_all(fd, wanted.data, strlen(wanted.data)) : 0;
  /* The kernel splits a large write, and the memory disk keeps no part of one that fails. */
  if (errnum != 0)
    return ftruncate(fd, 0) == 0 ? sim_fuse_answer(root->disk, errnum) : errno_of(root, -1);
  return wanted.sync ? errno_of(root, fsync(fd)) : 0;
}

static int fuse_read(SimRoot *root, const char *path, char **out_data) {
  g_auto(SimFd) fd = sim_fuse_open(root, path, O_RDONLY | OPEN_SAFELY);
  if (fd < 0)
    return errno;
  g_autoptr(GString) text = g_string_new(NULL);
  for (ssize_t size = 1; size > 0;) {
    gsize length = text->len;
    gsize room = MAX(length, BUFSIZ);
    size = TEMP_FAILURE_RETRY(read(fd, g_string_set_size(text, length + room)->str + length, room));
    if (size < 0)
      return errno_of(root, -1);
    g_string_truncate(text, length + (gsize)size);
  }
  *out_data = g_strdup(text->str);
  return 0;
}

static int fuse_pin(SimRoot *root, const char *path, gpointer *out_pin) {
  SimFd fd = sim_fuse_open(root, path, O_PATH);
  *out_pin = GINT_TO_POINTER(fd);
  return errno_of(root, fd);
}

static void fuse_unpin(gpointer pin) {
  close(GPOINTER_TO_INT(pin));
}

static int fuse_list_mounts(SimDisk *disk, SimDiskMountFunc func, gpointer data) {
  return sim_fuse_list_mounts(disk, "/proc/self/mountinfo", func, data);
}

static const SimBackend fuse_backend = {
    .free = fuse_free,
    .execute = fuse_execute,
    .open_root = fuse_open_root,
    .open_private_root = fuse_open_private_root,
    .close_root = fuse_close_root,
    .locate = fuse_locate,
    .stat = fuse_stat,
    .lstat = fuse_lstat,
    .mkdir = fuse_mkdir,
    .symlink = fuse_symlink,
    .remove = fuse_remove,
    .rename = fuse_rename,
    .list = fuse_list,
    .write = fuse_write,
    .read = fuse_read,
    .mount = sim_fuse_mount,
    .unmount = sim_fuse_unmount,
    .unmount_all = sim_fuse_unmount_all,
    .pin = fuse_pin,
    .unpin = fuse_unpin,
    .list_mounts = fuse_list_mounts,
};

gboolean sim_fuse_disk_init(SimDisk *disk, SimFuseLink *link, GError **error) {
  SimFuseDisk *fuse = g_new0(SimFuseDisk, 1);
  fuse->link = *link;
  fuse->nodes_dir = g_build_filename(link->dir, FUSEFS_NODES_DIR, NULL);
  fuse->roots = g_hash_table_new(g_str_hash, g_str_equal);
  fuse->host_mounts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  disk->backend = &fuse_backend;
  disk->state = fuse;
  disk->host_dir = fuse->nodes_dir;

  /* The nodes get a mount of their own, because a bind costs as much as its source's mount has
   * children. It is shared so that a bind of a root sees the mounts that are made there later. */
  struct stat status;
  if (mount(fuse->nodes_dir, fuse->nodes_dir, NULL, MS_BIND, NULL) != 0 ||
      mount(NULL, fuse->nodes_dir, NULL, MS_SHARED, NULL) != 0 ||
      stat(fuse->nodes_dir, &status) != 0)
    return sim_fail_errno(error, errno, "cannot mount %s", fuse->nodes_dir);
  fuse->device = status.st_dev;
  return TRUE;
}
