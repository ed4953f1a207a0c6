/* What is done about one failure that a run on real code showed: it is shrunk, and then repeated to
 * tell a race from a certainty. It can be written up at any point. */
#pragma once

#include "explore/finding.h"
#include "explore/real/runs.h"

/* A finding is made this many times in all. */
#define SIM_FOLLOW_UP_REPEATS 5

typedef struct SimFollowUp SimFollowUp;

/* `result` is the draft's, and shows the group. It and all that the draft borrows must outlive the
 * follow-up, which must outlive its runs. */
SimFollowUp *sim_follow_up_new(const SimSearchContext *context, const SimDraft *draft,
                               const SimResult *result, SimGroup group);
void sim_follow_up_free(SimFollowUp *follow_up);

/* With the kinds of disturbance that are left in it by now. */
SimGroup sim_follow_up_group(const SimFollowUp *follow_up);

/* Starts one run, or returns FALSE if it needs none at the moment. If `hurry`, it shrinks no more.
 */
gboolean sim_follow_up_start_run(SimFollowUp *follow_up, SimRealRuns *runs, gboolean hurry);
guint sim_follow_up_count_running(const SimFollowUp *follow_up);

/* Returns the finding as it stands. */
SimFinding *sim_follow_up_write(const SimFollowUp *follow_up);
