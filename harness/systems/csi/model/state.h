/* What the orchestrator believes, and its parts. For this folder alone. */
#pragma once

#include "systems/csi/model/engine.h"
#include "world/job.h"
#include "world/node.h"
#include "world/volume.h"

#define CO_PLUGIN_ROOT "/var/lib/csi"

typedef enum {
  CO_UNDONE,
  CO_UNSURE, /* A call has failed, or the node has restarted. Either call of the pair may follow. */
  CO_DONE,
} CoState;

/* What one call does, and another undoes. */
typedef struct {
  CoState state;
  SimCall failed; /* The latest of the two, if it failed. These say when to try it again. */
  SimTime retry_at;
  SimDuration back_off;
} CoProgress;

/* One mount of one allocation. */
typedef struct {
  SimUse *use;
  gboolean admitted; /* The volume's access mode has room for it. */
  CoProgress published;
} CoTarget;

/* A volume on one node. */
typedef struct {
  SimNode *node;
  const SimMountSpec *mount; /* The one that it is, or was last, attached and staged for. */
  const SimUse *newest_use;
  CoProgress attached;
  CoProgress staged;
  SimMap publish_context;
  GPtrArray *targets; /* Of CoTarget, oldest first, until they are unpublished. */
} CoPlacement;

typedef struct Co Co;

typedef struct {
  Co *co;
  const SimVolumeSpec *spec; /* As last submitted. */
  gboolean wanted;           /* It has been created, and not deleted since. */
  CoProgress created;
  const char *id;
  SimMap context;
  GPtrArray *placements; /* Of CoPlacement: one for each node that it has been asked for on. */
  SimCond changed;
} CoVolume;

struct Co {
  SimWorld *world;
  SimPlugin *plugin;
  SimScope *scope;
  SIM_LIST(CoVolume) volumes;
  GHashTable *targets; /* SimUse to CoTarget. */
};

/* One call, and what it is to change. */
typedef struct {
  SimCall call;
  CoVolume *volume;
  CoPlacement *placement; /* NULL for CreateVolume and DeleteVolume. */
  CoTarget *target;       /* NULL but for NodePublishVolume and NodeUnpublishVolume. */
  CoProgress *progress;
} CoAction;

static inline CoVolume *co_volume(const Co *co, const SimVolumeSpec *spec) {
  return &co->volumes.items[spec->index];
}

/* jobs.c */
void co_run_job(Co *co, const SimRunSpec *run);
gboolean co_stop_job(Co *co, const SimJobRef *ref, GError **error);
gboolean co_crash_job(Co *co, const SimJobRef *ref, GError **error);
/* Starts the task, or ends the allocation, if its volumes now allow that. */
void co_advance_alloc(Co *co, SimAlloc *alloc);
void co_fail_alloc(Co *co, SimAlloc *alloc);
/* Whether the allocation still needs its volumes. */
gboolean co_alloc_needs_volumes(const SimAlloc *alloc);

/* plan.c */
CoPlacement *co_placement(CoVolume *volume, SimNode *node);
/* The node whose plugin gets the action's call, or NULL if none can. */
SimNode *co_server_for(const CoAction *action);
/* Gives the next call that is due for the volume. If there is none, `out_wake` is when one will be,
 * or SIM_FOREVER. */
gboolean co_next_action(CoVolume *volume, CoAction *out, SimTime *out_wake);

/* calls.c */
/* The fiber of one volume, whose CoVolume is `data`. */
void co_reconcile(gpointer data);
gboolean co_send(Co *co, const SimStep *step, GError **error);
