/* Deals out one task's repeats in slices, and picks the result to keep. The pick is the same
 * however the repeats were sliced, and in whatever order the slices end. */
#pragma once

#include "batch/worker.h"

typedef struct {
  const SimTask *task;
  SimPolicy policy;
  guint64 dealt; /* Repeats that were handed out. */
  guint64 limit; /* Repeats that count: all, or those up to the first that halted. */
  guint running; /* Slices that were handed out and have not ended. */
  SimOutcome kept;
} SimTally;

/* A task with an obstacle is done from the start. */
void sim_tally_init(SimTally *tally, const SimTask *task, SimPolicy policy);
void sim_tally_clear(SimTally *tally);

/* Gives the next slice, sized to keep `jobs` workers busy, or returns FALSE. It has no timeout. */
gboolean sim_tally_deal(SimTally *tally, guint jobs, SimSlice *out);

/* Takes what it needs from `outcome`, which the caller still has to clear. */
void sim_tally_add(SimTally *tally, const SimSlice *slice, SimOutcome *outcome);

static inline gboolean sim_tally_is_done(const SimTally *tally) {
  return tally->dealt >= tally->limit && tally->running == 0;
}
