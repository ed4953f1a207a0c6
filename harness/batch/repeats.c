#include "batch/repeats.h"

/* Fewer runs than this are over before another process has started. */
#define MIN_SLICE 32

void sim_repeats_init(SimRepeats *repeats, const SimTask *task, SimPolicy policy) {
  *repeats = (SimRepeats){.task = task, .policy = policy, .limit = task->repeats};
  if (task->obstacle == SIM_OBSTACLE_NONE)
    return;
  gboolean broken = task->obstacle == SIM_OBSTACLE_BROKEN_BINARY;
  repeats->limit = 0;
  repeats->kept.result =
      sim_result_new(broken ? SIM_STATUS_ERROR : SIM_STATUS_SKIPPED, task->reason);
  repeats->kept.result->seed = task->seed;
}

void sim_repeats_clear(SimRepeats *repeats) {
  sim_outcome_clear(&repeats->kept);
}

gboolean sim_repeats_deal(SimRepeats *repeats, guint jobs, SimSlice *out) {
  if (repeats->dealt >= repeats->limit)
    return FALSE;
  const SimTask *task = repeats->task;
  guint64 share = task->disk == SIM_DISK_MEMORY ? MAX(task->repeats / jobs + 1, MIN_SLICE) : 1;
  *out = (SimSlice){task, repeats->dealt, MIN(share, repeats->limit - repeats->dealt),
                    repeats->policy, SIM_FOREVER};
  repeats->dealt += out->count;
  repeats->running++;
  return TRUE;
}

static guint64 place_of(const SimRepeats *repeats, const SimResult *result) {
  return result->seed - repeats->task->seed;
}

static gboolean is_failure(const SimRepeats *repeats, const SimResult *result) {
  return sim_task_counts_as_failure(repeats->task, result->status, repeats->policy);
}

static gboolean is_better(const SimRepeats *repeats, const SimResult *result) {
  const SimResult *kept = repeats->kept.result;
  if (kept == NULL || place_of(repeats, kept) >= repeats->limit)
    return TRUE;
  if (is_failure(repeats, result) != is_failure(repeats, kept))
    return is_failure(repeats, result);
  return place_of(repeats, result) < place_of(repeats, kept);
}

void sim_repeats_add(SimRepeats *repeats, const SimSlice *slice, SimOutcome *outcome) {
  repeats->running--;
  if (slice->first >= repeats->limit)
    return;
  if (outcome->halted)
    repeats->limit = slice->first + outcome->made;
  if (outcome->result != NULL && is_better(repeats, outcome->result)) {
    SimOutcome loser = repeats->kept;
    repeats->kept = *outcome;
    *outcome = loser;
  }
}
