/* The reference: each operation as the classic system calls make it, on tmpfs under chroot. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include "disk/syscall.h"
#include "operation.h"

static int result_of(long result) {
  return result < 0 ? errno : 0;
}

static struct statx examine(const char *path, int flags, int *out_errnum) {
  struct statx file = {0};
  *out_errnum = result_of(statx(AT_FDCWD, path, flags, STATX_BASIC_STATS | STATX_MNT_ID, &file));
  return file;
}

static gboolean is_the_root(const char *path) {
  int errnum = 0;
  struct statx root = examine("/", 0, &errnum);
  struct statx file = examine(path, 0, &errnum);
  return file.stx_mnt_id == root.stx_mnt_id && file.stx_ino == root.stx_ino;
}

static int list(const char *path, GString *found) {
  DIR *dir = opendir(path);
  if (dir == NULL)
    return errno;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (const struct dirent *entry; (entry = readdir(dir)) != NULL;)
    if (entry->d_name[0] != '.')
      g_ptr_array_add(names, g_strdup(entry->d_name));
  closedir(dir);
  g_autofree char *text = rig_join_sorted(names);
  g_string_append(found, text);
  return 0;
}

static int write_file(const char *path, const char *data) {
  g_auto(SimFd) fd = open(path, O_WRONLY | O_CREAT | (data != NULL ? O_TRUNC : 0), 0644);
  return result_of(fd < 0 || data == NULL ? fd : write(fd, data, strlen(data)));
}

static int read_file(const char *path, GString *found) {
  char buffer[64];
  g_auto(SimFd) fd = open(path, O_RDONLY);
  ssize_t size = fd < 0 ? -1 : read(fd, buffer, sizeof buffer);
  if (size > 0)
    g_string_append_len(found, buffer, size);
  return result_of(size);
}

static int bind_mount(const char *source, const char *target, gboolean read_only) {
  /* The disk refuses to cover a root, which would cut a node off from its own files. */
  if (is_the_root(target))
    return access(source, F_OK) == 0 ? EINVAL : errno;
  if (!read_only)
    return result_of(mount(source, target, NULL, MS_BIND, NULL));

  /* A remount needs a path to the new mount, and `target` may no longer lead there. */
  int errnum = 0;
  const char *spare = S_ISDIR(examine(source, 0, &errnum).stx_mode) ? "dir" : "file";
  if (access(target, F_OK) != 0 || mount(source, spare, NULL, MS_BIND, NULL) != 0)
    return errno;
  g_assert_cmpint(mount(NULL, spare, NULL, MS_BIND | MS_REMOUNT | MS_RDONLY, NULL), ==, 0);
  errnum = result_of(mount(spare, target, NULL, MS_BIND, NULL));
  g_assert_cmpint(umount(spare), ==, 0);
  return errnum;
}

static int look(Verb verb, const char *path, GString *found) {
  int errnum = 0;
  struct statx file = examine(path, verb == DO_STAT ? AT_SYMLINK_NOFOLLOW : 0, &errnum);
  if (errnum == 0 && verb == DO_STAT)
    g_string_append(found, S_ISDIR(file.stx_mode)   ? "directory"
                           : S_ISLNK(file.stx_mode) ? "symlink"
                                                    : "file");
  if (verb == DO_IS_MOUNT_POINT && (file.stx_attributes & STATX_ATTR_MOUNT_ROOT))
    g_string_append(found, "mounted");
  return errnum;
}

int operation_on_kernel(const Operation *op, int *pin, GString *found) {
  g_autofree char *path = g_strconcat("/", op->path, NULL);
  g_autofree char *other = g_strconcat("/", op->other, NULL);
  switch (op->verb) {
  case DO_MKDIR:
    return result_of(mkdir(path, 0755));
  case DO_REMOVE:
    return result_of(remove(path));
  case DO_RENAME:
    return result_of(rename(other, path));
  case DO_SYMLINK:
    return result_of(symlink(op->other, path));
  case DO_LIST:
    return list(path, found);
  case DO_TOUCH:
    return write_file(path, NULL);
  case DO_WRITE:
    return write_file(path, op->other);
  case DO_READ:
    return read_file(path, found);
  case DO_MOUNT:
    return bind_mount(op->volume == 0 ? "0" : "1", path, op->flag);
  case DO_BIND:
    return bind_mount(other, path, op->flag);
  case DO_UNMOUNT:
    return result_of(umount2(path, op->flag ? MNT_DETACH : 0));
  case DO_PIN:
  case DO_UNPIN:
    sim_fd_close(pin);
    return op->verb == DO_PIN ? result_of(*pin = open(path, O_PATH)) : 0;
  default:
    return look(op->verb, path, found);
  }
}
