#include "batch/tally.h"

/* Fewer runs than this are over before another process has started. */
#define MIN_SLICE 32

void sim_tally_init(SimTally *tally, const SimTask *task, SimPolicy policy) {
  *tally = (SimTally){.task = task, .policy = policy, .limit = task->repeats};
  if (task->obstacle == SIM_OBSTACLE_NONE)
    return;
  gboolean broken = task->obstacle == SIM_OBSTACLE_BROKEN_BINARY;
  tally->limit = 0;
  tally->kept.result = sim_result_new(broken ? SIM_STATUS_ERROR : SIM_STATUS_SKIPPED, task->reason);
  tally->kept.result->seed = task->seed;
}

void sim_tally_clear(SimTally *tally) {
  sim_outcome_clear(&tally->kept);
}

gboolean sim_tally_deal(SimTally *tally, guint jobs, SimSlice *out) {
  if (tally->dealt >= tally->limit)
    return FALSE;
  const SimTask *task = tally->task;
  guint64 share = task->disk == SIM_DISK_MEMORY ? MAX(task->repeats / jobs + 1, MIN_SLICE) : 1;
  *out = (SimSlice){task, tally->dealt, MIN(share, tally->limit - tally->dealt), tally->policy,
                    SIM_FOREVER};
  tally->dealt += out->count;
  tally->running++;
  return TRUE;
}

static guint64 place_of(const SimTally *tally, const SimResult *result) {
  return result->seed - tally->task->seed;
}

static gboolean is_failure(const SimTally *tally, const SimResult *result) {
  return sim_task_counts_as_failure(tally->task, result->status, tally->policy);
}

static gboolean is_better(const SimTally *tally, const SimResult *result) {
  const SimResult *kept = tally->kept.result;
  if (kept == NULL || place_of(tally, kept) >= tally->limit)
    return TRUE;
  if (is_failure(tally, result) != is_failure(tally, kept))
    return is_failure(tally, result);
  return place_of(tally, result) < place_of(tally, kept);
}

void sim_tally_add(SimTally *tally, const SimSlice *slice, SimOutcome *outcome) {
  tally->running--;
  if (slice->first >= tally->limit)
    return;
  if (outcome->halted)
    tally->limit = slice->first + outcome->made;
  if (outcome->result != NULL && is_better(tally, outcome->result)) {
    SimOutcome loser = tally->kept;
    tally->kept = *outcome;
    *outcome = loser;
  }
}
