/* A run on real code takes seconds, so what is tried, and in which order, matters. */
#pragma once

#include "explore/disturbance.h"

/* As sim_candidates_new(), but with a restart in the middle of each call as one disturbance more,
 * without those that find nothing to act on, and with the likeliest to matter first. */
SimCandidates *sim_shortlist_new(const SimSearchContext *context, const SimDraft *draft,
                                 const SimResult *result);
