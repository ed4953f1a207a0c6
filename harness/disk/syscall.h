/* Descriptors that close themselves, and the Linux calls that glibc lacks or gained late.
 *
 * Like the system calls, the functions return -1 and set errno when they fail. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* A descriptor, or -1. With g_auto() it is closed at the end of its scope, and errno is kept. */
typedef int SimFd;
void sim_fd_close(SimFd *fd);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SimFd, sim_fd_close)

static inline SimFd sim_fd_steal(SimFd *fd) {
  SimFd stolen = *fd;
  *fd = -1;
  return stolen;
}

/* Opens `path` as if `root` were "/". A new file gets mode 0644. */
SimFd sim_open_in_root(int root, const char *path, int flags);

typedef enum {
  SIM_CLONE_READ_ONLY = 1 << 0,
  SIM_CLONE_RECURSIVE = 1 << 1, /* With the mounts inside. */
  SIM_CLONE_WRITABLE = 1 << 2,
  SIM_CLONE_PEER = 1 << 3, /* Not private: a clone of a shared mount shares with it. */
} SimCloneFlags;

/* Makes a private bind mount of `path` in `dir`, or of `dir` if that is "". It hangs nowhere. */
SimFd sim_mount_clone(int dir, const char *path, SimCloneFlags flags);

/* Puts such a mount on what `target` has open. */
int sim_mount_attach(int clone, int target);

/* Changes only the mount on `path` in this namespace. */
int sim_mount_make_read_only(const char *path);

/* A fork() into new namespaces. unshare() would move the caller, or all its later children. */
pid_t sim_fork_into(gulong namespaces);
