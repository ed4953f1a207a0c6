/* Deals out one task's repeats in slices, and adds up what comes of them. The sum is the same
 * however the repeats were sliced, and in whatever order the slices end. */
#pragma once

#include "batch/worker.h"
#include "runner/record.h"

typedef struct {
  const SimTask *task;
  SimPolicy policy;
  guint64 dealt;  /* Repeats that were handed out. */
  guint64 limit;  /* Repeats that count: all, or those up to the first that halted. */
  guint running;  /* Slices that were handed out and have not ended. */
  SimOutcome sum; /* Of the first `sum.made` repeats. */
  GSList *early;  /* What came of slices that ended before an earlier one. */
} SimRepeats;

/* A task with an obstacle is done from the start. */
void sim_repeats_init(SimRepeats *repeats, const SimTask *task, SimPolicy policy);
void sim_repeats_clear(SimRepeats *repeats);

/* Gives the next slice, sized to keep `jobs` workers busy, or returns FALSE. It has no timeout. */
gboolean sim_repeats_deal(SimRepeats *repeats, guint jobs, SimSlice *out);

/* Takes what it needs from `outcome`, which the caller still has to clear. */
void sim_repeats_add(SimRepeats *repeats, const SimSlice *slice, SimOutcome *outcome);

/* Once it is done, moves its result and counts to the record. */
void sim_repeats_conclude(SimRepeats *repeats, SimRecord *record);

static inline gboolean sim_repeats_is_done(const SimRepeats *repeats) {
  return repeats->dealt >= repeats->limit && repeats->running == 0;
}
