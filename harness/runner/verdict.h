/* From what broke, and what was known to, to a status. */
#pragma once

#include "runner/result.h"
#include "scenario/scenario.h"

/* Sets the status of a run that went to its end, and its reason where one helps. */
void sim_verdict_reach(SimResult *result, const SimScenario *scenario, const SimVersion *version);

/* Whether the bug applies to `version`, and the run shows it. */
gboolean sim_verdict_shows_bug(const SimResult *result, const SimKnownBug *bug,
                               const SimVersion *version);

/* Whether the known bugs that the run shows account for all that broke in it. */
gboolean sim_verdict_is_explained(const SimResult *result, const SimScenario *scenario,
                                  const SimVersion *version);

/* Sets the status of a run in which nothing but known bugs broke. `missing` is one that had to show
 * and did not, or NULL. */
void sim_verdict_set_explained(SimResult *result, const SimKnownBug *missing);
