/* The stages and targets in a mount table, and how they relate. All of it lives in the evidence's
 * arena, where names are interned and so compare as pointers. */
#pragma once

#include "diagnose/storage.h"
#include "evidence/evidence.h"
#include "systems/system.h"

typedef struct SimCsiMount SimCsiMount;

struct SimCsiMount {
  const SimMountRow *row;
  guint index; /* Its place among the node's mounts, which the kernel lists oldest first. */
  SimMountPlace place;
  SimStorage storage;
  const SimRecordedAlloc *alloc; /* A target's, if the records have it. */
  const char *namespace;         /* Its volume's, where the path or the records say. */

  SimCsiMount *below; /* The mount that it is stacked on. */
  gboolean covered;
  SimCsiMount *outer; /* The stage or target that it lies inside. */

  /* Of a target. At most one of the three is set. */
  SimCsiMount *stage;         /* The stage of its volume. */
  SimCsiMount *other_stage;   /* That of another volume, which it shows instead. */
  const SimMountPlace *empty; /* The staging path that it binds, on which nothing was mounted. */

  /* Of a stage. */
  GQueue targets;       /* Of SimCsiMount, in the table's order. */
  gboolean may_be_used; /* By a target that cannot be told from one of another stage. */

  /* Set by the checks. */
  gboolean involved; /* In a finding. */
  gboolean at_fault; /* It has to go for that finding to be mended. */
  gboolean wrong;    /* It is a target that does not show its volume. */
  gboolean unused;   /* It is a target of nobody. */
  const char *fault; /* For the tree, such as "✗ not data". */
};

typedef struct {
  const char *path;
  GQueue all;     /* Of SimCsiMount, in the table's order. */
  GQueue stages;  /* Those that are neither covered nor just a further mount inside one. */
  GQueue targets; /* Likewise. */
} SimPluginRoot;

/* What one system has mounted on one node. */
typedef struct {
  const SimMountTable *table;
  const SimSystem *system;
  const char *name; /* The table's host or, in one of stagesim's own runs, the node; or NULL. */
  const char *id;   /* In the records, or NULL. */
  const SimMountRow *top; /* The mount on "/". Without it, the table was cut down. */
  GQueue roots;           /* Of SimPluginRoot. */
  guint n_mounts;
  guint n_unrecorded; /* Targets of allocations that the records lack. */
} SimNodeMounts;

/* Appends to `nodes` the SimNodeMounts in `table`. `systems` is NULL-terminated. */
void sim_node_mounts_find(const SimEvidence *evidence, const SimSystem *const *systems,
                          const SimMountTable *table, GQueue *nodes);

/* Finds each target's stage. */
void sim_plugin_root_link(SimArena *arena, SimPluginRoot *root);

static inline gboolean sim_csi_mount_is_target(const SimCsiMount *mount) {
  return mount->place.pattern->role == SIM_ROLE_TARGET;
}

static inline gboolean sim_csi_mount_is_legacy(const SimCsiMount *mount) {
  return mount->place.pattern->legacy_release != NULL;
}

/* Whether it is a target of an allocation that is known to be over. */
static inline gboolean sim_csi_mount_is_abandoned(const SimCsiMount *mount) {
  return mount->alloc != NULL && mount->alloc->state >= SIM_RECORDED_ENDED;
}
