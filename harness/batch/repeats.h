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
} SimRepeats;

/* A task with an obstacle is done from the start. */
void sim_repeats_init(SimRepeats *repeats, const SimTask *task, SimPolicy policy);
void sim_repeats_clear(SimRepeats *repeats);

/* Gives the next slice, sized to keep `jobs` workers busy, or returns FALSE. It has no timeout. */
gboolean sim_repeats_deal(SimRepeats *repeats, guint jobs, SimSlice *out);

/* Takes what it needs from `outcome`, which the caller still has to clear. */
void sim_repeats_add(SimRepeats *repeats, const SimSlice *slice, SimOutcome *outcome);

static inline gboolean sim_repeats_is_done(const SimRepeats *repeats) {
  return repeats->dealt >= repeats->limit && repeats->running == 0;
}
