/* The disk when another program, a user's own driver, keeps files and makes mounts on it. */
#pragma once

#include <sys/types.h>

#include "disk/disk.h"

gboolean sim_disk_has_faults(const SimDisk *disk);

/* Whether a hang has struck, and has not been healed. */
gboolean sim_disk_is_hanging(SimDisk *disk);

/* Waits until any fault is healed. */
SimWake sim_disk_await_heal(SimDisk *disk, SimDuration timeout);

gboolean sim_contents_is_adopted(const SimContents *contents);

/* The rest is for the FUSE disk alone. */

/* Returns the new path at which `root` sees the contents, until its mounts are killed. */
char *sim_contents_host_dir(SimContents *contents, SimRoot *root, GError **error);

/* From now on the faults of `contents`, and the backend's reads and writes, go to the directory
 * that `fd` has open, if that is on `disk`. Clearing them ends that, and spares the directory. */
void sim_contents_adopt(SimDisk *disk, SimContents *contents, int fd);

/* Whether what `fd` has open is a part of the root's own disk, rather than of any volume. */
gboolean sim_root_holds(const SimRoot *root, int fd);

/* One line of the kernel's table, for any filesystem. */
typedef struct {
  int id;
  dev_t device;
  const char *top;  /* The directory of the filesystem that it shows. */
  const char *path; /* Relative to its root. */
} SimKernelMount;

typedef struct SimMountTable SimMountTable;

SimMountTable *sim_mount_table_read(GError **error);
void sim_mount_table_free(SimMountTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimMountTable, sim_mount_table_free)

/* Returns a new array of the SimKernelMount on `root`, oldest first. The table keeps the strings.
 */
GPtrArray *sim_mount_table_on(SimMountTable *table, const SimRoot *root);
