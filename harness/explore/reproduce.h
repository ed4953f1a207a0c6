/* Trying a draft as the file that it would become. */
#pragma once

#include "explore/counted_violations.h"

/* A finding forces its order if it shows, in the same step, on this many schedules. */
#define SIM_REPRODUCE_SEEDS 24

/* What a draft did on every schedule that was tried. */
typedef struct {
  guint step;
  const char *message;
  gboolean broke[SIM_N_RULES];
  gboolean broke_earlier[SIM_N_RULES]; /* Only rules that are harmless alone. */
} SimReproduction;

/* Whether the draft, written out and loaded again, shows the group's rule and call with no step
 * failing: on its own seed if it has one, and otherwise on SIM_REPRODUCE_SEEDS. Allocates in
 * `arena`.
 */
gboolean sim_reproduce(const SimSearchContext *context, const SimDraft *draft,
                       const SimGroup *group, SimArena *arena, SimReproduction *out);

/* The same, but first rescripts the steps that now fail: a request is marked as refused, or no
 * longer, and any other step goes. */
gboolean sim_reproduce_find_fix(const SimSearchContext *context, SimDraft *draft,
                                const SimGroup *group);
