/* Between paths on disk, which hold allocation IDs, and paths as scenarios and reports write them.
 * Results live as long as the world. */
#pragma once

#include "world/world.h"

/* The allocation whose ID is a part of `path`, or NULL. */
SimAlloc *sim_path_alloc(const SimWorld *world, const char *path);

/* Writes that ID as "<job>". `path` must be interned or NULL, and so is the result. */
const char *sim_path_label(SimWorld *world, const char *path);

/* The same, where the caller has the path's allocation (or NULL) at hand. */
const char *sim_path_label_for(SimWorld *world, const char *path, const SimAlloc *alloc);

/* Does that in every note of the log. A real system can speak of an allocation before the world
 * knows of it, so this is for the end of a run. */
void sim_world_label_notes(SimWorld *world);

/* Whether sim_path_resolve() looks at its node for this path. If not, it cannot fail. */
gboolean sim_path_depends_on_node(const char *path);

/* Replaces "<job>" with the allocation's ID, and "<staging:VOLUME>" with where that volume is, or
 * was last, staged on `node`. Returns NULL, with SIM_ERROR_INVALID, if it never was. */
const char *sim_path_resolve(SimWorld *world, const SimNode *node, const char *path,
                             GError **error);

/* What a model calls an allocation on disk: its label, with any slash of a namespace escaped. */
const char *sim_path_part_for(SimWorld *world, const char *label);
