/* Where a search makes its runs. */
#pragma once

#include "runner/run.h"

/* What all the runs of one search share. */
typedef struct {
  const SimScenario *original;
  const SimSystem *system;           /* The runs are on its model. */
  const SimDialect *const *dialects; /* Those with which the original was loaded. */
  const SimDriver *driver;
  SimVersion version;
  const char *folder; /* Where findings will be written. */
  SimStacks *stacks;
  GStrv folders; /* The directories that the system keeps in a node's root. */

  gint64 deadline;       /* Monotonic time. */
  _Atomic guint64 *runs; /* Counts each run. */
} SimLab;

/* Options for one run on the lab's model and the memory disk. It times out at the deadline. */
SimRunOptions sim_lab_options(const SimLab *lab, const SimScenario *scenario, guint64 seed);
SimResult *sim_lab_run(const SimLab *lab, const SimScenario *scenario, guint64 seed);

static inline gboolean sim_lab_has_time(const SimLab *lab) {
  return g_get_monotonic_time() < lab->deadline;
}
