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

/* Whether breaking it hurts no mount or job by itself, so that it hides no later finding. */
gboolean sim_rule_is_harmless_alone(SimRule rule);

/* Returns a new array of the SimViolations in `result` that are findings: those that the system
 * owed, up to the first step in which one does harm. What breaks after that is a consequence. */
GPtrArray *sim_counted_violations(const SimSearchContext *context, const SimDraft *draft,
                                  const SimResult *result);

/* The finding in `result` with the group's rule and call, or NULL. */
const SimViolation *sim_counted_violations_find(const SimSearchContext *context,
                                                const SimDraft *draft, const SimResult *result,
                                                const SimGroup *group);
