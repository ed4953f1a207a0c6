#include "batch/repeats.h"

/* Fewer runs than this are over before another process has started. */
#define MIN_SLICE 32

typedef struct {
  guint64 first;
  SimOutcome outcome;
} Ended;

static void free_ended(gpointer data) {
  Ended *ended = data;
  sim_outcome_clear(&ended->outcome);
  g_free(ended);
}

void sim_repeats_init(SimRepeats *repeats, const SimTask *task, SimPolicy policy) {
  *repeats = (SimRepeats){.task = task, .policy = policy, .limit = task->repeats};
  repeats->sum.series = sim_series_new(task->scenario);
  if (task->obstacle == SIM_OBSTACLE_NONE)
    return;
  gboolean broken = task->obstacle == SIM_OBSTACLE_BROKEN_BINARY;
  repeats->limit = 0;
  repeats->sum.result =
      sim_result_new(broken ? SIM_STATUS_ERROR : SIM_STATUS_SKIPPED, task->reason);
  repeats->sum.result->seed = task->seed;
}

void sim_repeats_clear(SimRepeats *repeats) {
  sim_outcome_clear(&repeats->sum);
  g_clear_slist(&repeats->early, free_ended);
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

static void add_next(SimRepeats *repeats, SimOutcome *next) {
  SimOutcome *sum = &repeats->sum;
  sum->made += next->made;
  sim_series_merge(sum->series, next->series, repeats->task->scenario);
  if (next->result == NULL || (sum->result != NULL && next->rank <= sum->rank))
    return;
  sim_result_free(sum->result);
  g_clear_pointer(&sum->logs, g_hash_table_unref);
  sum->result = g_steal_pointer(&next->result);
  sum->logs = g_steal_pointer(&next->logs);
  sum->rank = next->rank;
}

static int compare_ended(gconstpointer a, gconstpointer b) {
  return ((const Ended *)a)->first < ((const Ended *)b)->first ? -1 : 1;
}

void sim_repeats_add(SimRepeats *repeats, const SimSlice *slice, SimOutcome *outcome) {
  repeats->running--;
  if (slice->first >= repeats->limit)
    return;
  if (outcome->halted)
    repeats->limit = slice->first + outcome->made;
  Ended *ended = g_new(Ended, 1);
  *ended = (Ended){slice->first, *outcome};
  *outcome = (SimOutcome){0};
  repeats->early = g_slist_insert_sorted(repeats->early, ended, compare_ended);

  while (repeats->early != NULL && repeats->sum.made < repeats->limit) {
    Ended *next = repeats->early->data;
    if (next->first != repeats->sum.made)
      return;
    add_next(repeats, &next->outcome);
    repeats->early = g_slist_delete_link(repeats->early, repeats->early);
    free_ended(next);
  }
}

void sim_repeats_conclude(SimRepeats *repeats, SimRecord *record) {
  const SimTask *task = repeats->task;
  const SimSeries *series = repeats->sum.series;
  record->result = g_steal_pointer(&repeats->sum.result);
  record->repeats = series->runs;
  record->searched = task->seeds != SIM_SEEDS_GIVEN;
  memcpy(record->broke, series->broke, sizeof record->broke);

  /* A run that was picked to match another speaks only for itself. */
  if (task->seeds == SIM_SEEDS_FIND_LIKE_NEXT) {
    record->occurrences = 1;
    return;
  }
  guint64 notable = series->failed > 0 ? series->failed : series->reproduced;
  record->occurrences = notable > 0 ? notable : series->runs;
  sim_series_conclude(series, record->result, task->scenario, &task->version, record->searched);
}
