/* Runs of drafts on real code, each in a sandbox of its own, many at a time. */
#pragma once

#include "batch/task.h"
#include "explore/draft.h"

typedef struct SimRealRuns SimRealRuns;

/* Takes `result`. */
typedef void (*SimRealRunFunc)(SimResult *result, gpointer data);

/* Each run is made like `task`, and is killed after `timeout`. SIGINT, SIGTERM and SIGHUP are put
 * off for as long as this lives. The caller must have one thread. */
SimRealRuns *sim_real_runs_new(const SimSearchContext *context, const SimTask *task,
                               SimDuration timeout, GError **error);

/* Kills what still runs, and calls none of its functions. */
void sim_real_runs_free(SimRealRuns *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimRealRuns, sim_real_runs_free)

/* Whether the draft is a valid scenario that this system can run. */
gboolean sim_real_runs_can_make(const SimRealRuns *runs, const SimDraft *draft);

/* Both start a run, and call `done` from a later sim_real_runs_wait(). The draft must be one that
 * can be made; it need not outlive the call. */
void sim_real_runs_start(SimRealRuns *runs, const SimDraft *draft, guint64 seed,
                         SimRealRunFunc done, gpointer data);
void sim_real_runs_start_original(SimRealRuns *runs, SimRealRunFunc done, gpointer data);

guint sim_real_runs_count(const SimRealRuns *runs);

/* Waits a moment, or until a run ends. Returns the signal that came meanwhile, or 0. */
int sim_real_runs_wait(SimRealRuns *runs);
