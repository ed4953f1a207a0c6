/* What is true in a run, whichever system drives it: nodes, storage, mounts, jobs and claims.
 *
 * The plugin keeps storage and mounts up to date, and the system reports its allocations and
 * claims. Rules and expectations read only this. Fields are there to be read; change them through
 * the functions, which keep the indexes and the log. Everything lives until the world is freed. */
#pragma once

#include "disk/root.h"
#include "scenario/scenario.h"
#include "world/log.h"

typedef struct SimWorld SimWorld;
typedef struct SimNode SimNode;       /* world/node.h */
typedef struct SimMount SimMount;     /* world/node.h */
typedef struct SimBacking SimBacking; /* world/volume.h */
typedef struct SimVolume SimVolume;   /* world/volume.h */
typedef struct SimJob SimJob;         /* world/job.h */
typedef struct SimAlloc SimAlloc;     /* world/job.h */

/* A CSI call as the plugin understood it. */
typedef struct {
  const SimRequest *request; /* Equal requests are the same pointer. */
  SimNode *node;             /* The node acted on, or NULL. */
  SimBacking *backing;       /* NULL if it names no volume that the world knows. */
  SimAlloc *alloc;           /* The allocation that the target path names, or NULL. */
  const char *staging_path;  /* Both relative to the node's root, or NULL. */
  const char *target_path;
  const SimStep *fault; /* The `fail` that has struck it, else the `hold`, else NULL. */
  gboolean stray_path;  /* A path in the request is relative, or leads out of the plugin's root. */
  gboolean as_written;  /* A step has spelled it out, so it is none of the system's doing. */
} SimCallInfo;

/* Told of the moments at which a rule can break. Any function may be NULL. */
typedef struct {
  void (*call_arrived)(gpointer data, const SimCallInfo *call);
  /* The plugin is about to do the call's work, which a hold may have put off for long. */
  void (*call_takes_effect)(gpointer data, const SimCallInfo *call);
  /* The driver has answered. A hold or an injected failure may yet keep that from the caller. */
  void (*call_served)(gpointer data, const SimCallInfo *call, const SimResponse *response);
  void (*call_completed)(gpointer data, const SimCallInfo *call, const SimResponse *response,
                         gboolean changed);
  void (*task_started)(gpointer data, SimAlloc *alloc);
  void (*system_crashed)(gpointer data, const SimNode *node, const SimVolume *volume,
                         const char *text);
  gpointer data;
} SimObserver;

struct SimWorld {
  SimSched *sched;
  SimDisk *disk;
  SimArena *arena;
  SimLog log;
  SimObserver observer;
  SimPluginSpec plugin; /* The scenario's, or what a real driver has said of itself. */
  /* What such a driver lacks besides: block volumes, and access modes as bits `1 << mode`. */
  gboolean lacks_block;
  guint lacks_modes;
  SimVersion server_version; /* Not set if the server starts on the version under test. */
  /* Time that real agents lost to a loaded machine. It does not count when a rate is measured. */
  SimDuration stalled;
  guint n_crashes; /* Of the system; see world/crash.h. */

  /* In the order of their declarations, so a spec's `index` leads here. */
  SIM_LIST(SimNode) nodes;
  SIM_LIST(SimVolume) volumes;
  SIM_LIST(SimJob) jobs;
  GQueue backings;     /* Of SimBacking, whether or not they exist now. */
  guint64 provisioned; /* The capacity of those that exist. */

  GQueue allocs;    /* Of SimAlloc, oldest first. */
  guint n_stopping; /* How many of those are stopping. */

  GHashTable *nodes_by_name;
  GHashTable *volumes_by_ref;
  GHashTable *backings_by_id;
  GHashTable *allocs_by_id;
  GHashTable *allocs_by_label;
  GHashTable *metrics;
};

/* Makes a root for each node, and the storage of each initial volume. Borrows all its arguments. */
SimWorld *sim_world_new(SimSched *sched, SimDisk *disk, SimArena *arena,
                        const SimDeclarations *declarations, GError **error);
void sim_world_free(SimWorld *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimWorld, sim_world_free)

/* Adds a line to the timeline. `node` and `volume` may be NULL. */
void sim_world_note(SimWorld *world, const SimNode *node, const SimVolume *volume,
                    const char *format, ...) G_GNUC_PRINTF(4, 5);

/* The counters that a dialect lists as its metrics. `name` must be a literal. */
void sim_world_count(SimWorld *world, const char *name, guint amount);
guint64 sim_world_metric(const SimWorld *world, const char *name);
