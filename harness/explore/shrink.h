/* Making a failing draft as small and plain as it can be. */
#pragma once

#include "explore/judge.h"

/* Returns a new draft from which no step can go with the group's rule still broken. `draft` must
 * pass sim_trial(), and so does the result. It stops early if time runs out. Allocates in `arena`.
 */
SimDraft *sim_shrink(const SimLab *lab, const SimDraft *draft, const SimGroup *group,
                     SimArena *arena);
