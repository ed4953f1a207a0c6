/* Runs a list of tasks, each in processes of its own, many at a time. */
#pragma once

#include "batch/task.h"
#include "runner/record.h"

#define SIM_MODEL_TIMEOUT (2 * SIM_MINUTE)
#define SIM_REAL_TIMEOUT (10 * SIM_MINUTE)

/* All zero gives the defaults. */
typedef struct {
  /* How many processes run at once. By default one for each core, or for real runs, which mostly
   * wait, twelve for each core as far as memory allows. */
  guint jobs;
  SimDuration timeout; /* For each run; SIM_FOREVER for none. By default one of the two above. */
  SimPolicy policy;
  const char *log_dir; /* For failed real runs' logs. By default the temporary directory. */

  /* Called for each task in order, as soon as it and all before it are done. It may amend the
   * record, which has no `replay` yet. */
  void (*on_record)(const SimTask *task, SimRecord *record, gpointer data);
  /* Called now and then with the number of runs, counting each repeat. */
  void (*on_progress)(guint64 done, guint64 total, gpointer data);
  gpointer data;
} SimBatchOptions;

typedef struct {
  SimArena *arena;
  SimRecords records; /* One for each task, in order. */
} SimBatch;

/* Whatever befalls a run, such as a crash or a timeout, is in its record. A run in error ends its
 * task's repeats. The caller must have one thread.
 *
 * SIGINT, SIGTERM and SIGHUP are put off until every child is gone, and then take their course. If
 * the process survives that, the batch fails with SIM_ERROR_CANCELLED. */
SimBatch *sim_batch_run(SimTasks tasks, const SimBatchOptions *options, GError **error);
void sim_batch_free(SimBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimBatch, sim_batch_free)
