/* Searching around a healthy scenario for failures, on every core. */
#pragma once

#include "batch/task.h"
#include "explore/finding.h"

typedef struct {
  guint64 runs;
  guint64 judged; /* Disturbed runs that were finished. */
  guint64 errors; /* Runs that could not be finished. */
  guint covered;  /* Every set of up to this many disturbances was tried. */
  /* Only on real code: disturbed runs so far planned and ended, and the groups that they showed. */
  guint planned, tried, sighted;
  SimDuration elapsed;
  int signal;          /* The one that ended the search early, or 0. */
  GError *failure;     /* What else did, or NULL. What was found until then stands. */
  GPtrArray *findings; /* Of SimFinding: the best of each group, in order. */
} SimExploration;

typedef struct {
  const SimDialect *const *dialects; /* Those with which the scenario was loaded. */
  guint faults;
  SimDuration budget;
  guint64 random_runs; /* The most to make after the systematic search. */
  guint jobs;
  SimDuration timeout;   /* For each run on real code. */
  guint shard, n_shards; /* From 0. */
  const char *folder;    /* Where findings will be written; it must exist. */

  void (*on_progress)(const SimExploration *so_far, gpointer data); /* May be NULL. */
  gpointer data;
} SimExploreOptions;

/* Searches around `task`, which must be for a model. Fails with SIM_ERROR_INVALID if its scenario
 * does not pass as it is, or not within the budget. SIGINT, SIGTERM and SIGHUP only end the search
 * early. The caller must have one thread. */
SimExploration *sim_explore(const SimTask *task, const SimExploreOptions *options, GError **error);

/* For a search that starts now. It has no stacks or folders yet. */
SimSearchContext sim_explore_context(const SimTask *task, const SimExploreOptions *options,
                                     _Atomic guint64 *runs);

SimExploration *sim_exploration_new(void);
void sim_exploration_free(SimExploration *exploration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimExploration, sim_exploration_free)
