/* The simulated disk: every node's CSI directory, every volume's contents, and the mounts between.
 *
 * Two back ends stand behind it and give the same results: FUSE with real bind mounts, and memory
 * with a simulated mount table. This header is the harness's side; disk/root.h is a node's. */
#pragma once

#include "fiber/sched.h"
#include "fusefs/op.h"

typedef struct SimDisk SimDisk;

/* One node's directory, which is the plugin's root on that node. The disk owns it. */
typedef struct SimRoot SimRoot;

/* One volume's contents. The disk owns it. */
typedef struct SimContents SimContents;

/* The way to a sandbox's FUSE mount and its server; see sandbox/sandbox.h. */
typedef struct SimFuseLink SimFuseLink;

typedef enum {
  SIM_DISK_FUSE,
  SIM_DISK_MEMORY,
} SimDiskKind;

/* What all files together may hold. A write past it gives ENOSPC. */
#define SIM_DISK_MAX_BYTES (256 * SIM_MIB)

/* How many files, directories and links there may be. Making another gives ENOSPC. */
#define SIM_DISK_MAX_INODES 1000000

/* Makes a FUSE disk on `link`, or a memory disk if that is NULL. A link serves one disk. */
SimDisk *sim_disk_new(SimSched *sched, SimFuseLink *link, GError **error);
void sim_disk_free(SimDisk *disk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimDisk, sim_disk_free)

/* On FUSE, the directory in which each root appears under its name. NULL in memory. */
const char *sim_disk_host_dir(const SimDisk *disk);

SimRoot *sim_disk_add_root(SimDisk *disk, const char *name, GError **error);

/* A root that is the sandbox's own "/", for serving clients that choose their paths. FUSE only. */
SimRoot *sim_disk_add_host_root(SimDisk *disk, GError **error);
gboolean sim_root_is_host(const SimRoot *root);

SimContents *sim_disk_add_contents(SimDisk *disk, GError **error);

/* Names the contents for people who read the kernel's mount table. Call it before mounting them. */
void sim_contents_set_label(SimContents *contents, const char *label);

/* The storage backend's own access, which meets no fault and never waits. Each returns 0 or an
 * errno. Writing makes parent directories and syncs; clearing removes everything. */
int sim_contents_write(SimContents *contents, const char *file, const char *data);
int sim_contents_read(SimContents *contents, const char *file, char **out_data);
int sim_contents_clear(SimContents *contents);

/* From now on a write that would take the files past `capacity` bytes gives ENOSPC, and statfs
 * reports that size. With 0, as at first, only SIM_DISK_MAX_BYTES counts. Returns 0 or an errno, as
 * do the next two. */
int sim_contents_resize(SimContents *contents, guint64 capacity);

/* Syncs all that was written from `root`, as its last unmount does. */
int sim_contents_flush(SimContents *contents, SimRoot *root);

/* Takes the device from under the root's mounts of it. What was written from there and not synced
 * is lost. Those mounts, and later binds of them, give EIO to all but a stat of a name that exists.
 * They can be unmounted, and a fresh mount works. */
int sim_contents_detach(SimContents *contents, SimRoot *root, gboolean *out_lost_writes);

/* A fault strikes either `contents` or `path`, with all that is beneath it.
 *
 * With `contents`, a `root` narrows it to that node's mounts. A `path` needs a `root` and need not
 * exist yet; one that leads into a mounted volume strikes that part of it on that node, while a
 * volume that is mounted further down is another filesystem and is spared. Mounting, unmounting and
 * looking up a name that exists never fail, because the kernel would drop mounts silently. A
 * missing name gives ENOENT unless the call creates it or the fault has every operation. */
typedef struct {
  SimRoot *root;
  SimContents *contents;
  const char *path;
  guint ops;         /* A set of FusefsOp. */
  int errnum;        /* Fail with this, */
  gboolean hang;     /* or wait until healed, */
  SimDuration delay; /* or take this long. */
  guint skip;        /* Let this many operations pass first. */
  guint times;       /* Strike this many, or all if 0. */
} SimDiskFault;

/* Arms a fault and gives its ID. Healing it lets hung operations go on. */
gboolean sim_disk_break(SimDisk *disk, const SimDiskFault *fault, guint *out_id, GError **error);
gboolean sim_disk_heal(SimDisk *disk, guint id, GError **error);

/* How often a fault has struck, healed or not, in this process or another. A hang or a delay counts
 * as it begins. */
gboolean sim_disk_count_strikes(SimDisk *disk, guint id, guint64 *out_count, GError **error);

/* Every volume now mounted on the root gives ENOTCONN from here on, as when a FUSE plugin's daemon
 * dies. So does a bind of one. They can be unmounted, and a volume that is mounted afresh works. A
 * bind of the node's own directory has no daemon, and lives on. */
gboolean sim_root_kill_mounts(SimRoot *root, GError **error);

/* Drops the root's pins and mounts, and whatever was written from it and not synced: a file goes
 * back to what it held at its last sync, and vanishes if it had none. Other changes are durable. */
gboolean sim_root_lose_power(SimRoot *root, GError **error);

typedef void (*SimDiskMountFunc)(SimRoot *root, const char *path, SimContents *contents,
                                 gpointer data);

/* Calls `func` for each mount on any root, as the kernel (or its stand-in) has them. `contents` is
 * NULL where a mount shows a node's own directory. Meets no fault. */
gboolean sim_disk_list_mounts(SimDisk *disk, SimDiskMountFunc func, gpointer data, GError **error);
