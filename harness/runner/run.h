/* Runs one scenario once, in this process. */
#pragma once

#include "runner/result.h"
#include "systems/system.h"

/* Called on the run's own fiber after a step has settled. It may wait: on the real clock the
 * cluster lives on meanwhile. `environment` has what a shell needs, such as STAGESIM_ROOT. */
typedef void (*SimPauseFunc)(SimWorld *world, const char *const *environment, gpointer data);

typedef struct {
  const SimScenario *scenario;
  const SimSystem *system;
  const SimEngine *engine; /* One of the system's. */
  const SimDriver *driver;
  SimVersion version;
  guint64 seed;
  SimDuration timeout; /* On the wall, or SIM_FOREVER. */

  SimStacks *stacks;
  SimFuseLink *fuse; /* NULL for the memory disk. */

  SimBinaries binaries; /* As in SimSetup. */
  const char *log_dir;

  /* If set, the run pauses after step `pause_after` (0 for the set-up) and ends there. */
  SimPauseFunc pause;
  gpointer pause_data;
  guint pause_after;
} SimRunOptions;

/* Always returns a result. Whether the run should be made at all is for the caller to decide. */
SimResult *sim_run(const SimRunOptions *options);
