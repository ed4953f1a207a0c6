/* Where a search makes its runs. */
#pragma once

#include "runner/run.h"

/* What all the runs of one search share. */
typedef struct {
  const SimScenario *original;
  const SimSystem *system;
  const SimDialect *const *dialects; /* Those with which the original was loaded. */
  const SimDriver *driver;
  SimVersion version;
  const char *folder; /* Where findings will be written. */
  SimStacks *stacks;
  GStrv folders; /* The directories that the system keeps in a node's root. */
  /* On real code, the original's result. It stands in for any run made only to compare with. */
  const SimResult *clean;

  gint64 deadline;       /* Monotonic time. */
  _Atomic guint64 *runs; /* Counts each run. */
} SimSearchContext;

/* Options for one run on the context's model and the memory disk. It times out at the deadline. */
SimRunOptions sim_search_context_options(const SimSearchContext *context,
                                         const SimScenario *scenario, guint64 seed);
SimResult *sim_search_context_run(const SimSearchContext *context, const SimScenario *scenario,
                                  guint64 seed);

/* Fails unless `result`, which is the original's, passed. NULL is a run that has not ended. */
gboolean sim_search_context_check_health(const SimSearchContext *context, const SimResult *result,
                                         GError **error);

static inline gboolean sim_search_context_has_time(const SimSearchContext *context) {
  return g_get_monotonic_time() < context->deadline;
}
