/* Running a model on many schedules: seed 0, then 1, and so on. How many depends only on the work
 * that they take, so the same scenario and version always get the same ones. */
#pragma once

#include "runner/run.h"
#include "runner/series.h"

typedef struct {
  /* The runs are made on the memory disk. With `fuse`, the one that is chosen is made again there.
   * Its `seed` is not used. */
  const SimRunOptions *run;
  SimSeries *series; /* Counts each schedule. */

  /* Called before each run, or NULL. */
  void (*on_run)(guint64 seed, gpointer data);
  gpointer data;
} SimScheduleSearch;

/* Returns the first schedule of the highest rank, for sim_series_conclude(). The search goes on for
 * longer while a known bug has not shown, and ends at a run that has no verdict. */
SimResult *sim_schedules_find_worst(const SimScheduleSearch *search);

/* Hands over each schedule that such a search tries at least, in memory, for `take` to free. */
void sim_schedules_run_each(const SimRunOptions *run, void (*take)(SimResult *, gpointer data),
                            gpointer data);

/* Returns the first schedule with the outcome of `wanted`, or else the one that is closest. */
SimResult *sim_schedules_find_like(const SimScheduleSearch *search, const SimResult *wanted);
