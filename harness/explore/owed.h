/* What the system owed. The rules judge a scenario that someone wrote on purpose, but a search also
 * makes scenarios in which no system could keep them. */
#pragma once

#include "explore/draft.h"

/* Whether the system could have avoided `violation`, which is in the draft's `result`. May make a
 * run to compare with. */
gboolean sim_was_owed(const SimSearchContext *context, const SimDraft *draft,
                      const SimResult *result, const SimViolation *violation);
