/* The real programs that a user gave, and which of them a scenario needs. */
#pragma once

#include "batch/task.h"

typedef struct {
  const SimSystem *system;
  SimBinary binary;    /* Its path is absolute and free of symlinks, if the file exists. */
  const char *given;   /* As the user named it. */
  gboolean under_test; /* Otherwise it only serves nodes that are pinned to its release. */
  const char *problem; /* Why it cannot be used, or NULL. */
} SimProbedBinary;

typedef SIM_LIST(SimProbedBinary) SimProbedBinaries;

/* Asks each of the system's binaries for its version, and adds it to `list`, in `arena`. The two
 * lists of names are NULL-terminated, or NULL. A program's name without a slash is looked for in
 * the working directory and then in PATH. */
void sim_binaries_probe(SimArena *arena, const SimSystem *system, const char *const *under_test,
                        const char *const *old, SimProbedBinaries *list);

/* Returns the task that runs `scenario` once on `tested`, with old releases taken from `all`. It
 * has an obstacle if that cannot be done. What it points to lives in `arena`. */
SimTask sim_task_for_binary(SimArena *arena, const SimScenario *scenario,
                            const SimProbedBinary *tested, SimProbedBinaries all);

/* Returns the task that runs `scenario` once on its model, on the memory disk. Where the system
 * has no model, the task's obstacle is the missing binary. */
SimTask sim_task_for_model(SimArena *arena, const SimSystem *system, const SimScenario *scenario,
                           const SimVersion *version);
