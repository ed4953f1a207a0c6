/* How findings and the tree speak of mounts. The results live in `arena`. */
#pragma once

#include "diagnose/node_mounts.h"

/* "ID" in the default namespace or an unknown one, else "NAMESPACE/ID". */
const char *sim_qualified_volume(SimArena *arena, const char *namespace, const char *id);

/* The volume that the mount is for. */
const char *sim_csi_mount_volume(SimArena *arena, const SimCsiMount *mount);

/* Its path below the plugin's root, with a long ID cut short: "per-alloc/<3f1c9a52>/data/...". */
const char *sim_csi_mount_path(SimArena *arena, const SimCsiMount *mount);

/* The start of an allocation's ID, as its orchestrator abbreviates it. */
const char *sim_short_id(SimArena *arena, const char *id);

/* "allocation 3f1c9a52", or with its record "job api (allocation 3f1c9a52)". */
const char *sim_user_name(SimArena *arena, const SimLayout *layout, const char *id,
                          const SimRecordedAlloc *alloc);
