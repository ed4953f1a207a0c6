/* Writing scenarios as YAML that loads back to the same thing. Defaults are left out. */
#pragma once

#include "scenario/scenario.h"

/* Returns a new string with the whole file. `comments` is NULL, or has for each step a comment to
 * put above it or NULL. The fixture's file is named relative to `folder`, where the text will go.
 */
char *sim_scenario_format(const SimScenario *scenario, const char *const *comments,
                          const char *folder);
