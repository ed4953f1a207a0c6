/* Making a failing draft as small and plain as it can be. */
#pragma once

#include "explore/counted_violations.h"

/* Returns a new draft from which no step can go with the group's rule still broken. `draft` must
 * pass sim_reproduce(), and so does the result. It stops early if time runs out. Allocates in
 * `arena`.
 */
SimDraft *sim_shrink(const SimSearchContext *context, const SimDraft *draft, const SimGroup *group,
                     SimArena *arena);
