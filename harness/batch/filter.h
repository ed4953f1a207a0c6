/* What --filter looks at. */
#pragma once

#include "scenario/scenario.h"

/* Whether the scenario's name or file matches. `library` is left off the file's path, if it is not
 * NULL, since where that is installed says nothing of the scenario. */
gboolean sim_filter_matches_name(const GRegex *filter, const SimScenario *scenario,
                                 const char *library);

/* Whether its name, its description, a link, a known bug's symptom or an error that a step names
 * matches. */
gboolean sim_filter_matches_text(const GRegex *filter, const SimScenario *scenario);
