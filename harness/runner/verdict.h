/* From what broke, and what was known to, to a status. */
#pragma once

#include "runner/result.h"
#include "scenario/scenario.h"

/* Sets the status of a run that went to its end, and its reason where one helps. */
void sim_verdict_reach(SimResult *result, const SimScenario *scenario, const SimVersion *version);
