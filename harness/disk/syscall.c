#include "disk/syscall.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/mount.h>
#include <linux/openat2.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

void sim_fd_close(SimFd *fd) {
  int saved = errno;
  if (*fd >= 0)
    close(sim_fd_steal(fd));
  errno = saved;
}

SimFd sim_open_in_root(int root, const char *path, int flags) {
  struct open_how how = {.flags = (guint)(flags | O_CLOEXEC),
                         .mode = flags & O_CREAT ? 0644 : 0,
                         .resolve = RESOLVE_IN_ROOT | RESOLVE_NO_MAGICLINKS};
  /* A walk through ".." gives EAGAIN if anything on the machine was mounted or renamed meanwhile.
   */
  for (int tries = 0;; tries++) {
    SimFd fd = (SimFd)syscall(SYS_openat2, root, path, &how, sizeof how);
    if (fd >= 0 || (errno != EINTR && errno != EAGAIN) || tries == 10000)
      return fd;
  }
}

SimFd sim_mount_clone(int dir, const char *path, SimCloneFlags flags) {
  guint depth = flags & SIM_CLONE_RECURSIVE ? AT_RECURSIVE : 0;
  g_auto(SimFd) clone = (SimFd)syscall(SYS_open_tree, dir, path,
                                       OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_EMPTY_PATH | depth);
  struct mount_attr attributes = {.attr_set = flags & SIM_CLONE_READ_ONLY ? MOUNT_ATTR_RDONLY : 0,
                                  .attr_clr = flags & SIM_CLONE_WRITABLE ? MOUNT_ATTR_RDONLY : 0,
                                  .propagation = flags & SIM_CLONE_PEER ? 0 : MS_PRIVATE};
  if (clone < 0 || syscall(SYS_mount_setattr, clone, "", AT_EMPTY_PATH | depth, &attributes,
                           sizeof attributes) != 0)
    return -1;
  return sim_fd_steal(&clone);
}

int sim_mount_attach(int clone, int target) {
  return (int)syscall(SYS_move_mount, clone, "", target, "",
                      MOVE_MOUNT_F_EMPTY_PATH | MOVE_MOUNT_T_EMPTY_PATH);
}

int sim_mount_make_read_only(const char *path) {
  struct mount_attr attributes = {.attr_set = MOUNT_ATTR_RDONLY};
  return (int)syscall(SYS_mount_setattr, AT_FDCWD, path, 0, &attributes, sizeof attributes);
}

pid_t sim_fork_into(gulong namespaces) {
#if defined(__s390__)
  return (pid_t)syscall(SYS_clone, NULL, namespaces | SIGCHLD, NULL, NULL, NULL);
#else
  return (pid_t)syscall(SYS_clone, namespaces | SIGCHLD, NULL, NULL, NULL, NULL);
#endif
}
