/* The ways to make a draft smaller, each of which is worth one run on real code. */
#pragma once

#include "explore/counted_violations.h"

/* What to take out. One field is set. */
typedef struct {
  guint step;            /* From 1, in the draft that the list was made for. */
  const SimJobSpec *job; /* With every step that names it. */
  const SimNodeSpec *node;
  const SimVolumeSpec *volume;
} SimReduction;

/* Returns a new array of SimReduction, those that take out most first. Some give no valid scenario.
 */
GArray *sim_reductions_list(const SimDraft *draft, const SimGroup *group);

/* Returns a new draft without all that the SimReductions name. Allocates in `arena`. */
SimDraft *sim_reductions_apply(const SimDraft *draft, const GArray *reductions, SimArena *arena);
