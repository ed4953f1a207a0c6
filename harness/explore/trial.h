/* Trying a draft as the file that it would become. */
#pragma once

#include "explore/judge.h"

/* A finding forces its order if it shows, in the same step, on this many schedules. */
#define SIM_TRIAL_SEEDS 24

/* What a draft did on every schedule that was tried. */
typedef struct {
  guint step;
  const char *message;
  gboolean broke[SIM_N_RULES];
  gboolean broke_earlier[SIM_N_RULES]; /* Only rules that are harmless alone. */
} SimShowing;

/* Whether the draft, written out and loaded again, shows the group's rule and call with no step
 * failing: on its own seed if it has one, and otherwise on SIM_TRIAL_SEEDS. Allocates in `arena`.
 */
gboolean sim_trial(const SimLab *lab, const SimDraft *draft, const SimGroup *group, SimArena *arena,
                   SimShowing *out);

/* The same, but first rescripts the steps that now fail: a request is marked as refused, or no
 * longer, and any other step goes. */
gboolean sim_trial_mending(const SimLab *lab, SimDraft *draft, const SimGroup *group);
