/* A child process that makes some of one task's repeats. */
#pragma once

#include <signal.h>

#include "batch/task.h"
#include "runner/series.h"

/* Consecutive repeats of a task, counted from 0. Off the memory disk `count` must be 1, because a
 * sandbox serves one run. */
typedef struct {
  const SimTask *task;
  guint64 first;
  guint64 count;
  SimPolicy policy;
  SimDuration timeout;     /* For each run, or SIM_FOREVER. */
  const SimResult *wanted; /* For SIM_SEEDS_FIND_LIKE_NEXT: that task's result. */
} SimSlice;

/* What came of a slice. */
typedef struct {
  /* Of the first run of the highest rank. NULL if that rank is 0, unless it is the task's first. */
  SimResult *result;
  guint rank;
  SimSeries *series;
  GHashTable *logs; /* From name to GBytes; empty unless a real run failed. */
  guint64 made;     /* Of the slice's repeats. */
  /* More repeats would be in vain: the last was in error, or the very first was skipped. */
  gboolean halted;
} SimOutcome;

void sim_outcome_clear(SimOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SimOutcome, sim_outcome_clear)

typedef struct SimWorker SimWorker;

/* The child takes `signal_mask`. A worker that could not start is one that has ended in error. */
SimWorker *sim_worker_start(const SimSlice *slice, const sigset_t *signal_mask);

/* Kills it if it still runs. */
void sim_worker_free(SimWorker *worker);

const SimSlice *sim_worker_slice(const SimWorker *worker);

/* Readable when there is something for sim_worker_poll(); -1 if it could not start. */
int sim_worker_fd(const SimWorker *worker);

/* How many of its repeats it has completed. */
guint64 sim_worker_progress(const SimWorker *worker);

/* Takes in what the child has sent, and kills it if a run has outlasted its timeout. Never waits
 * for a run. Returns TRUE, with the outcome, once the child has ended. */
gboolean sim_worker_poll(SimWorker *worker, SimOutcome *out);
