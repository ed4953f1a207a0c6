/* Nodes, and the ledger of what is mounted on them. Paths are relative to the node's root. */
#pragma once

#include "world/world.h"

struct SimNode {
  SimWorld *world;
  const SimNodeSpec *spec;
  const char *name; /* Also its CSI node ID. */
  SimRoot *root;
  gboolean up;
  gboolean runs_controller; /* It is among the plugin's `controllers`. */
  gboolean partitioned;     /* It and the system's servers cannot reach each other. */
  GTree *mounts;            /* Path to the topmost SimMount. */
  GQueue former_mounts;     /* Of SimMount, in the order that they went. */
  GHashTable *targets;      /* Staging path to the GQueue of SimMount published from it. */
  GHashTable *users;        /* Target path to the GQueue of SimUse whose tasks run on it. */
  GHashTable *own_targets;  /* Path to the SimFileType that the plugin made there. */
  GHashTable *on_nodes;     /* SimBacking to SimVolumeOnNode. */
  GQueue allocs;            /* Of SimAlloc: all that were placed here, oldest first. */
  guint64 n_mount_changes;
  SimContents *driver_state; /* Where a real driver keeps its files, or NULL. */
};

struct SimMount {
  SimNode *node;
  const char *path;
  SimBacking *backing; /* What really shows there; NULL for the node's own disk. */
  gboolean is_target;  /* Published, rather than staged. */
  const char *source;  /* The staging path that it was published from, or NULL. */
  gboolean dead;       /* Its plugin died. */
  gboolean detached;   /* Its disk was detached under it, or under the mount that it binds. */
  gboolean read_only;
  gboolean executable; /* Known to be so, which only a real driver's mounts are. */
  /* Nothing is mounted: a driver has staged the volume here, and needs no mount for that. */
  gboolean nominal;
  SimMount *below;   /* The mount that it covers, or NULL. */
  GList link;        /* In its SimVolumeOnNode, and later in its node's `former_mounts`. */
  GList source_link; /* In its node's `targets`. */
};

/* The file of a volume that stands for its block device. */
#define SIM_DEVICE_FILE ".device"

gboolean sim_node_init(SimNode *node, SimWorld *world, const SimNodeSpec *spec, GError **error);
void sim_node_clear(SimNode *node);

/* Returns NULL if `spec` is NULL. */
SimNode *sim_world_node(const SimWorld *world, const SimNodeSpec *spec);
SimNode *sim_world_find_node(const SimWorld *world, const char *name);

/* The topmost mount on exactly `path`, or NULL. */
SimMount *sim_node_mount_at(const SimNode *node, const char *path);

/* The mount through which `path` is reached, or NULL if it is on the node's own disk. */
SimMount *sim_node_mount_holding(const SimNode *node, const char *path);

/* A mount on or inside `path` that shows a volume other than `backing`, or NULL. */
SimMount *sim_node_other_mount_under(const SimNode *node, const char *path,
                                     const SimBacking *backing);

/* Returns a new array of the mounts on or inside `path`, covered ones too, in order of path and
 * lowest first. "" gives all. */
GPtrArray *sim_node_mounts_under(const SimNode *node, const char *path);

/* Enters a mount that has been made, by this program or another. `mount` gives the path, which is
 * copied, and any of `backing`, `is_target`, `source` and `read_only`. With a `source` it is a
 * bind, and takes its backing and its condition from what shows there. */
SimMount *sim_node_record_mount(SimNode *node, const SimMount *mount);

/* Strikes out the topmost mount on `path`, if any, and with `lazy` those inside it. When a volume's
 * last working mount on the node goes, its writes are flushed. */
void sim_node_record_unmount(SimNode *node, const char *path, gboolean lazy);

/* Strikes out just this mount, even a covered one. */
void sim_mount_forget(SimMount *mount);

/* These change the disk and the ledger together, and return 0 or an errno as disk/root.h does.
 * With `device`, the mount is the volume's block device, a file, instead of its directory. */
int sim_node_stage(SimNode *node, SimBacking *backing, const char *path, gboolean read_only);
int sim_node_publish(SimNode *node, const char *source, const char *target, gboolean device,
                     gboolean read_only);
int sim_node_publish_direct(SimNode *node, SimBacking *backing, const char *target, gboolean device,
                            gboolean read_only);
int sim_node_unmount(SimNode *node, const char *path, gboolean lazy);

/* Notes that the plugin made an empty file or a directory on `path`, to publish on. */
void sim_node_own_target(SimNode *node, const char *path, SimFileType type);

/* Removes that again. Whatever else is on the path stays, and is no error. Returns 0 or an errno.
 */
int sim_node_remove_target(SimNode *node, const char *path);

/* The plugin's mount daemon died, and every mount with it. */
void sim_node_kill_mounts(SimNode *node);

/* Tasks, mounts and unsynced writes are lost. Stop the node's agent and plugin first. What becomes
 * of its allocations is for the system to report. */
void sim_node_power_off(SimNode *node);
void sim_node_power_on(SimNode *node);

/* The runner calls this just before it gives the system a `partition`, or its healing. */
void sim_node_set_partitioned(SimNode *node, gboolean partitioned);
