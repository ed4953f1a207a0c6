/* Volumes as the scenario declares them, and the storage behind them. */
#pragma once

#include "world/world.h"

/* A volume's standing on one node. */
typedef struct {
  SimNode *node;
  gboolean attached;
  SimAccessMode attached_as;
  gboolean attached_read_only;
  SimMap publish_context; /* From the latest attach that the driver answered, if there was one. */
  gboolean lost_writes;   /* The latest detach dropped writes that were not synced. */
  const char *staged_at;  /* Where it is, or was last, staged; or NULL. */
  GQueue mounts;          /* Of SimMount. */
  guint n_detached_mounts;
  GQueue users;      /* Of SimUse: the running tasks that have it bound, oldest first. */
  SimCond unmounted; /* Its last mount has gone. */
  GQueue calls;      /* Of SimCallInfo: the node calls in flight. */
  GList link, attached_link, exclusive_link, mounted_link;
} SimVolumeOnNode;

/* A volume in the storage backend. Several declared volumes may share one. */
struct SimBacking {
  SimWorld *world;
  const char *external_id;
  const SimVolumeSpec *spec; /* The first declared with this ID, or NULL. */
  gboolean exists;
  gboolean ever_existed;
  gboolean deleted; /* By an operator, whether or not the plugin could, and not made anew. */
  guint64 capacity;
  guint64 filesystem_size; /* What tasks can use. It lags an expansion until a node grows it. */
  SimContents *contents;   /* NULL until it first exists. */
  GQueue on_nodes;         /* Of SimVolumeOnNode. Of those, oldest first: */
  GQueue attached;         /* the attached, */
  GQueue exclusive;        /* the attached in a single-node mode, */
  GQueue mounted;          /* and those with mounts. */
  GQueue volumes;          /* Of SimVolume: each that is, or ever was, on it. */
  GHashTable *written;     /* File to SimWritten, or NULL. */
  GList link;
};

/* What a task or the scenario last put in one file of a volume. */
typedef struct {
  const char *data;
  gboolean deleted_data; /* An operator has since deleted or destroyed the volume. */
  gboolean uncertain;    /* It was not synced, or a later step may have changed it. */
} SimWritten;

typedef struct {
  SimVolume *volume;
  SimAlloc *alloc;
  SimClaimState state;
  GList link, alloc_link;
} SimClaim;

struct SimVolume {
  SimWorld *world;
  const SimVolumeSpec *spec;
  SimBacking *declared; /* What its external ID names: the data that its jobs should see. */
  SimBacking *actual;   /* The same, unless CreateVolume answered with another volume. */
  gboolean removed;     /* An operator has made the system forget it. */
  GQueue claims;        /* Of SimClaim. */
  GSList *backings;     /* Each that has it among its `volumes`. */
  GHashTable *facts;    /* Or NULL. */
};

/* Returns NULL if `spec` is NULL. */
SimVolume *sim_world_volume(const SimWorld *world, const SimVolumeSpec *spec);
SimVolume *sim_world_find_volume(const SimWorld *world, const char *namespace, const char *id);

/* Whether `backing` is the volume's, as declared or in fact. `volume` may be NULL. */
static inline gboolean sim_volume_is(const SimVolume *volume, const SimBacking *backing) {
  return volume != NULL && (volume->actual == backing || volume->declared == backing);
}

/* Points the volume at the storage that `spec` names, unless it is declared on that already. */
void sim_volume_redeclare(SimVolume *volume, const SimVolumeSpec *spec);

/* CreateVolume has answered with `backing`. */
void sim_volume_set_actual(SimVolume *volume, SimBacking *backing);

/* The system's record that `alloc` holds the volume. SIM_CLAIM_NONE frees it. Reporting the same
 * state again logs nothing. */
void sim_volume_set_claim(SimVolume *volume, SimAlloc *alloc, SimClaimState state);

/* The system's own view of the volume, which `expect` can assert: its "state", say. NULL removes a
 * fact, which then reads as "none". Both strings are copied, and a change is logged. */
void sim_volume_set_fact(SimVolume *volume, const char *key, const char *value);
const char *sim_volume_fact(const SimVolume *volume, const char *key);

SimBacking *sim_world_find_backing(const SimWorld *world, const char *external_id);

/* Finds a backing, or adds one that does not exist yet. */
SimBacking *sim_world_backing(SimWorld *world, const char *external_id);

/* What a scenario's author calls it. */
static inline const char *sim_backing_name(const SimBacking *backing) {
  return backing->spec != NULL ? backing->spec->ref : backing->external_id;
}

/* Brings it into being: with its declared files the first time, and empty after that. */
gboolean sim_backing_create(SimBacking *backing, guint64 capacity, GError **error);

/* Enlarges the device. Does nothing if it is that large already. */
void sim_backing_expand(SimBacking *backing, guint64 capacity);

/* Makes the filesystem fill the device, and returns whether it had to grow. */
gboolean sim_backing_grow_filesystem(SimBacking *backing);

/* Makes the file that stands for its block device, unless it is there. Returns 0 or an errno. */
int sim_backing_make_device(SimBacking *backing);

/* Frees what the arena does not hold. */
void sim_backing_clear(SimBacking *backing);

/* Destroys its data. Mounts and attachments stay. */
void sim_backing_delete(SimBacking *backing);

/* The second adds one if need be. */
SimVolumeOnNode *sim_backing_find_on_node(const SimBacking *backing, const SimNode *node);
SimVolumeOnNode *sim_backing_on_node(SimBacking *backing, SimNode *node);

/* Each returns whether it changed anything. Attaching again keeps the first mode, and can make a
 * read-only attachment writable. A detach under mounts leaves them `detached`. */
gboolean sim_backing_attach(SimBacking *backing, SimNode *node, SimAccessMode mode,
                            gboolean read_only);
gboolean sim_backing_detach(SimBacking *backing, const SimNode *node);

/* The topmost mount on `path`, if it shows this volume; else NULL. */
SimMount *sim_backing_mount_at(const SimBacking *backing, const SimNode *node, const char *path);

/* Syncs what was written from `node`. */
void sim_backing_flush(SimBacking *backing, const SimNode *node);

/* Borrows both strings, which must live as long as the world. */
void sim_backing_note_write(SimBacking *backing, const char *file, const char *data);

/* `file`, or with NULL any file, may no longer hold what was written to it. */
void sim_backing_doubt_writes(SimBacking *backing, const char *file);

/* From now on no task should be able to read what has been written so far. */
void sim_backing_mark_deleted_data(SimBacking *backing);
