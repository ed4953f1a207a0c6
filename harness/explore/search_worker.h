/* A process that does a share of the search, and sends back what it finds. */
#pragma once

#include "batch/channel.h"
#include "explore/search.h"

typedef struct {
  SimSearchContext context;
  const SimResult *healthy;
  SimSearchOptions options; /* The worker sets the progress and the callback. */
  SimChannel channel;       /* Its `progress` is a SimProgress. */
} SimSearchWorker;

/* Starts a worker whose first three fields are filled in. Clear its channel even if this fails. */
gboolean sim_search_worker_start(SimSearchWorker *worker, const SimTask *task, GError **error);

/* Adds the SimFindings that have come to `findings`, without waiting. Fails if the worker died. */
gboolean sim_search_worker_collect(SimSearchWorker *worker, GPtrArray *findings, GError **error);
