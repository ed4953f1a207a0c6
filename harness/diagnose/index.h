/* Finds mounts by several of their properties at once. */
#pragma once

#include "diagnose/node_mounts.h"

typedef GHashTable SimMountIndex;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimMountIndex, g_hash_table_unref)

/* A member that is NULL is a value like any other, not a wildcard. */
typedef struct {
  const char *namespace, *volume, *mode, *storage;
} SimMountKey;

SimMountIndex *sim_mount_index_new(void);

/* Returns the first mount that was added under `key`, which may be this one. */
SimCsiMount *sim_mount_index_add(SimMountIndex *index, SimMountKey key, SimCsiMount *mount);

/* Makes this the mount under `key`, in place of any other. */
void sim_mount_index_set(SimMountIndex *index, SimMountKey key, SimCsiMount *mount);

SimCsiMount *sim_mount_index_find(SimMountIndex *index, SimMountKey key);
