/* One process's share of a search: systematic, fewest disturbances first, and then at random. */
#pragma once

#include "explore/finding.h"

/* How far a search has come. Another process may read it meanwhile. */
typedef struct {
  _Atomic guint64 runs;
  _Atomic guint64 judged; /* Disturbed runs that were finished. */
  _Atomic guint64 errors; /* Runs that could not be finished. */
  _Atomic guint covered;  /* Every set of up to this many disturbances has been tried. */
} SimProgress;

typedef struct {
  guint faults;        /* The most disturbances in one run. */
  guint64 random_runs; /* The most runs to make after the systematic search. */
  guint64 seed;

  /* First disturbances are dealt out to shards in turn, and a shard's to its workers. From 0. */
  guint shard, n_shards;
  guint worker, n_workers;

  SimProgress *progress;
  void (*on_finding)(const SimFinding *finding, gpointer data);
  gpointer data;
} SimSearchOptions;

/* `healthy` is the result of the context's original. Ends by the context's deadline. */
void sim_search(const SimSearchContext *context, const SimResult *healthy,
                const SimSearchOptions *options);
