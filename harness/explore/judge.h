/* Telling the system's faults from what a disturbance does by itself. */
#pragma once

#include "explore/draft.h"

/* What findings are grouped by. */
typedef struct {
  SimRule rule;
  SimCall call; /* The offending call, or SIM_CALL_NONE. */
  SimDisturbanceKinds kinds;
} SimGroup;

/* Whether `a` is `b`, or the same failure from fewer kinds of disturbance. */
gboolean sim_group_covers(const SimGroup *a, const SimGroup *b);

/* Returns a new array of the SimViolations in `result` that are findings: those that came first,
 * failed steps aside. What breaks after them is their consequence, with one exception. Overlapping
 * calls do no harm by themselves, so what follows them is a finding too. */
GPtrArray *sim_judge(const SimDraft *draft, const SimResult *result);

/* The finding in `result` with the group's rule and call, or NULL. */
const SimViolation *sim_judge_find(const SimDraft *draft, const SimResult *result,
                                   const SimGroup *group);
