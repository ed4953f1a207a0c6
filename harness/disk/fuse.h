/* Private to disk/: what the FUSE disk's file calls (fuse.c) and mounts (fuse-mount.c) share. */
#pragma once

#include <sys/stat.h>

#include "disk/backend.h"
#include "disk/link.h"
#include "disk/syscall.h"

typedef struct {
  SimFuseLink link;
  char *nodes_dir;
  dev_t device;
  GHashTable *roots; /* By name. */
  SimRoot *host_root;
  GHashTable *host_mounts; /* The identities of the mounts that were made on it. */
} SimFuseDisk;

typedef struct {
  SimFd fd;
  char *dir;        /* Its path in the sandbox, ending in a slash; NULL for a private bind. */
  gboolean is_file; /* A private bind of a file, which is then its only path. */
} SimFuseRoot;

SimFd sim_fuse_open(const SimRoot *root, const char *path, int flags);

/* Opens the directory that holds the path's last name, and points at that name. */
SimFd sim_fuse_open_parent(const SimRoot *root, const char *path, const char **out_name);

/* What the kernel knows of an open file, without asking the server. */
struct statx sim_fuse_peek(int fd);

/* The file's ID, or 0 if it is on another filesystem. */
FusefsId sim_fuse_id_of(const SimDisk *disk, const struct statx *file);

int sim_fuse_mount(SimRoot *root, const SimViewRef *view, const char *source, const char *target,
                   gboolean read_only);
int sim_fuse_unmount(SimRoot *root, const char *path, gboolean lazy);
int sim_fuse_unmount_all(SimRoot *root);

/* `table` is a file in the form of /proc/PID/mountinfo. */
int sim_fuse_list_mounts(SimDisk *disk, const char *table, SimDiskMountFunc func, gpointer data);

/* Returns `errnum`, which the kernel gave. The harness meets its faults before the system call, so
 * a shortage here is the machine's own, and aborts the run. */
int sim_fuse_answer(const SimDisk *disk, int errnum);
